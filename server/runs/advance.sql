CREATE FUNCTION is_live(run runs) RETURNS boolean LANGUAGE sql IMMUTABLE AS $$
  SELECT coalesce(run.status IN ('running', 'waiting'), false)
$$;

CREATE FUNCTION save_run(run runs) RETURNS void LANGUAGE plpgsql AS $$
BEGIN
  UPDATE runs
  SET status = run.status, node_id = run.node_id, lease = run.lease, leased_at = run.leased_at, steps = run.steps,
      unsettled = run.unsettled, in_flight = run.in_flight, error = run.error, retrying = NULL, ended_at = run.ended_at
  WHERE id = run.id;
END $$;

-- Hands the run's next model step to the calling node.
CREATE FUNCTION start_step(conversation conversations, run runs) RETURNS json LANGUAGE plpgsql AS $$
DECLARE
  -- A short history rides along and saves a round trip. A long one would hold up the commit.
  short_history CONSTANT int := 32768;
BEGIN
  RETURN changed(conversation, json_build_object(
    'conversationId', conversation.id, 'runId', run.id, 'number', run.lease,
    'userId', conversation.user_id, 'environment', conversation.environment,
    'revision', (SELECT coalesce(sum(revision), 0) FROM installations WHERE environment = conversation.environment),
    'history', CASE WHEN conversation.history_bytes <= short_history THEN whole_history(conversation.id) END));
END $$;

CREATE FUNCTION end_run(conversation conversations, run runs, new_status run_status) RETURNS json LANGUAGE plpgsql AS $$
BEGIN
  run.status := new_status;
  run.node_id := NULL;
  run.lease := run.lease + 1;
  run.ended_at := clock_timestamp();
  PERFORM save_run(run);
  IF new_status <> 'completed' AND conversation.unsent > 0 THEN
    UPDATE messages SET delivery = 'held' WHERE conversation_id = conversation.id AND delivery = 'queued';
  END IF;
  IF new_status <> 'stopped' THEN
    conversation.unread := true;
    -- An answer after a long wait moves the conversation up its list. A prompt one spares the index.
    IF conversation.active_at < run.ended_at - interval '1 minute' THEN
      conversation.active_at := run.ended_at;
    END IF;
  END IF;
  RETURN changed(conversation);
END $$;

-- The one place that decides how a run goes on, from the counts in `run`, which it saves. The counts are kept, not
-- counted: two sibling completions each take the lock in turn, and only the second sees zero.
CREATE FUNCTION advance_run(node uuid, conversation conversations, run runs) RETURNS json LANGUAGE plpgsql AS $$
DECLARE
  max_steps CONSTANT int := 100;
BEGIN
  IF run.unsettled > 0 THEN
    IF run.in_flight = 0 THEN
      run.status := 'waiting';
      run.node_id := NULL;
    END IF;
    PERFORM save_run(run);
    RETURN changed(conversation);
  END IF;

  IF run.error IS NULL AND run.steps >= max_steps THEN
    run.error := error_text('too_many_steps', format('The run reached its limit of %s model steps.', max_steps));
  END IF;
  IF run.error IS NOT NULL THEN
    RETURN end_run(conversation, run, 'failed');
  END IF;

  run.status := 'running';
  run.node_id := node;
  run.lease := run.lease + 1;
  run.leased_at := clock_timestamp();
  run.ended_at := NULL;
  PERFORM save_run(run);
  RETURN start_step(conversation, run);
END $$;
