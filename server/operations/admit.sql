-- What an app's request may do with the call that its token names, in the order that the protocol fixes.
-- `operation_id` is null for a token exchange, and `job_until` for a delegated token.
--
--   ok         go ahead
--   settled    the app has settled it already
--   overdue    it must be ended first; ask again
--   in_flight  the id may be about to be registered; ask again if `may_wait`
--   any other  the error code
CREATE FUNCTION admit(call tool_calls, named_id text, job_until timestamptz, may_wait boolean)
RETURNS text LANGUAGE plpgsql AS $$
DECLARE
  installation installations;
  is_own boolean := coalesce(named_id = call.operation_id, named_id IS NULL);
BEGIN
  IF call.id IS NULL THEN
    RETURN 'operation_cancelled'; -- Purged, after its conversation was deleted.
  ELSIF call.end_reason IS NOT NULL AND (is_own OR call.operation_id IS NULL) THEN
    RETURN CASE call.status WHEN 'expired' THEN 'operation_expired' ELSE 'operation_cancelled' END;
  ELSIF is_own AND call.operation_id IS NOT NULL AND call.status <> 'pending' THEN
    RETURN 'settled';
  END IF;

  SELECT * INTO installation FROM installations WHERE id = call.installation_id;
  IF overdue_reason(call, installation) IS NOT NULL THEN
    RETURN 'overdue';
  ELSIF coalesce(job_until, call.delegated_until) <= clock_timestamp() THEN
    RETURN 'token_expired';
  ELSIF installation.uninstalled_at IS NOT NULL
     OR NOT (CASE WHEN named_id IS NULL THEN installation.may_issue_jobs ELSE installation.may_complete END) THEN
    RETURN 'grant_missing';
  ELSIF is_own THEN
    RETURN 'ok';
  ELSIF EXISTS (SELECT FROM tool_calls WHERE operation_id = named_id AND installation_id = installation.id) THEN
    RETURN 'token_mismatch';
  END IF;
  RETURN CASE WHEN call.status = 'running' AND may_wait THEN 'in_flight' ELSE 'app_operation_not_found' END;
END $$;

-- A call that Core ended before it could register counts as a cancelled operation.
CREATE FUNCTION operation_status(call tool_calls) RETURNS text LANGUAGE sql STABLE AS $$
  SELECT CASE WHEN call.end_reason IS NOT NULL AND call.status = 'failed' THEN 'cancelled' ELSE call.status::text END
$$;

-- The reply for any verdict of `admit` but `ok`. A final one goes on the timeline.
CREATE FUNCTION turn_away(call tool_calls, action text, verdict text, named_id text, change json DEFAULT NULL)
RETURNS json LANGUAGE plpgsql AS $$
BEGIN
  IF verdict = 'settled' THEN
    verdict := 'app_operation_conflict';
  END IF;
  IF verdict NOT IN ('overdue', 'in_flight') AND call.id IS NOT NULL THEN
    PERFORM note(call, action, verdict, named_id);
  END IF;
  RETURN reply(verdict, change, json_build_object(
    'status', coalesce(operation_status(call), 'cancelled'), 'reason', call.end_reason));
END $$;
