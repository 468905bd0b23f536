-- Every list filter is an equality on the leading columns, so this one index serves them in any combination.
CREATE INDEX tool_calls_operations_idx ON tool_calls (installation_id, tool_name, status, deferred_at, id)
  WHERE deferred_at IS NOT NULL;
-- Read by the roll-up, in the order in which it is written.
CREATE INDEX tool_calls_ended_idx ON tool_calls (settled_at) WHERE deferred_at IS NOT NULL AND settled_at IS NOT NULL;

-- An operation that goes well writes to neither of these.
CREATE INDEX tool_calls_refused_idx ON tool_calls (installation_id, tool_name, status, created_at, id)
  WHERE end_reason = 'deferral_refused';
CREATE INDEX timeline_entries_refused_idx ON timeline_entries (first_at)
  WHERE action <> 'notice' AND code <> 'ok' AND code <> 'replayed';

CREATE TABLE operation_tallies (
  bucket_seconds integer NOT NULL,
  bucket timestamptz(3) NOT NULL,
  installation_id uuid NOT NULL,
  tool_name text NOT NULL,
  measure text COLLATE "C" NOT NULL,
  wait_bin integer NOT NULL,
  count integer NOT NULL,
  PRIMARY KEY (bucket_seconds, bucket, installation_id, tool_name, measure, wait_bin)
);

CREATE TABLE tally_marks (
  id integer PRIMARY KEY,
  tallied_until timestamptz(3) NOT NULL
);
INSERT INTO tally_marks VALUES (1, 'epoch');
