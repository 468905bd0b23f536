-- A moment as JavaScript's `toISOString` writes it. Connections run in UTC.
CREATE FUNCTION iso(moment timestamptz) RETURNS text LANGUAGE sql STABLE AS $$
  SELECT to_char(moment, 'YYYY-MM-DD"T"HH24:MI:SS.MS"Z"')
$$;

-- Capped at a century, since an interval overflows and an app may ask for any number.
CREATE FUNCTION seconds_from_now(seconds numeric) RETURNS timestamptz LANGUAGE sql AS $$
  SELECT CASE WHEN seconds IS NOT NULL THEN clock_timestamp() + make_interval(secs => least(seconds, 3.2e9)) END
$$;
