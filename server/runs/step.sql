-- The writes of a model step. Each is fenced: with a lease that is no longer the run's, it changes nothing.

CREATE FUNCTION leased_run(run_id uuid, lease_number int) RETURNS runs LANGUAGE plpgsql AS $$
DECLARE
  run runs;
BEGIN
  SELECT * INTO run FROM runs WHERE id = run_id AND lease = lease_number AND status = 'running';
  RETURN run;
END $$;

CREATE FUNCTION holds_lease(p_run_id uuid, p_lease int) RETURNS json LANGUAGE plpgsql AS $$
BEGIN
  RETURN to_json((leased_run(p_run_id, p_lease)).id IS NOT NULL);
END $$;

CREATE FUNCTION save_draft(p_conversation_id uuid, p_run_id uuid, p_lease int, p_message_id uuid, p_parts text)
RETURNS json LANGUAGE plpgsql AS $$
BEGIN
  PERFORM lock_conversation(p_conversation_id);
  IF (leased_run(p_run_id, p_lease)).id IS NULL THEN
    RETURN 'false';
  END IF;
  INSERT INTO drafts (conversation_id, message_id, run_id, lease, parts)
  VALUES (p_conversation_id, p_message_id, p_run_id, p_lease, p_parts)
  ON CONFLICT (conversation_id) DO UPDATE SET message_id = p_message_id, run_id = p_run_id, lease = p_lease, parts = p_parts;
  RETURN 'true';
END $$;

CREATE FUNCTION note_step_retry(p_conversation_id uuid, p_run_id uuid, p_lease int, p_retrying text)
RETURNS json LANGUAGE plpgsql AS $$
DECLARE
  conversation conversations := lock_conversation(p_conversation_id);
BEGIN
  IF (leased_run(p_run_id, p_lease)).id IS NULL THEN
    RETURN reply('lost');
  END IF;
  UPDATE runs SET retrying = p_retrying WHERE id = p_run_id;
  DELETE FROM drafts WHERE conversation_id = conversation.id;
  RETURN reply('ok', changed(conversation));
END $$;

CREATE FUNCTION fail_step(p_conversation_id uuid, p_run_id uuid, p_lease int, p_error text) RETURNS json LANGUAGE plpgsql AS $$
DECLARE
  conversation conversations := lock_conversation(p_conversation_id);
  run runs := leased_run(p_run_id, p_lease);
BEGIN
  IF run.id IS NULL THEN
    RETURN reply('lost');
  END IF;
  DELETE FROM drafts WHERE conversation_id = conversation.id;
  run.error := p_error;
  RETURN reply('ok', end_run(conversation, run, 'failed'));
END $$;

-- Stores a step's calls, and gives the ids of those to send. One with an `error` has failed before leaving.
CREATE FUNCTION add_calls(conversation conversations, calls jsonb, until timestamptz) RETURNS uuid[] LANGUAGE plpgsql AS $$
DECLARE
  to_send uuid[];
BEGIN
  WITH added AS (
    INSERT INTO tool_calls (
      id, conversation_id, run_id, user_id, message_seq, seq, installation_id, app_id, environment, tool_name, input,
      status, outcome, model_output, created_at, settled_at, delegated_until, tokens_until, expires_at)
    SELECT call.id, conversation.id, conversation.run_id, conversation.user_id, conversation.seq, conversation.seq,
      installation.id, installation.app_id, conversation.environment, call."toolName", call.input,
      CASE WHEN refusal IS NULL THEN 'running' ELSE 'failed' END::call_status, refusal, model_text('failed', refusal, NULL),
      clock_timestamp(), CASE WHEN refusal IS NOT NULL THEN clock_timestamp() END, until, until, until
    FROM jsonb_to_recordset(calls) AS call (id uuid, "installationId" uuid, "toolName" text, input text, error text)
    LEFT JOIN installations installation ON installation.id = call."installationId",
    LATERAL coalesce(call.error, CASE WHEN installation.uninstalled_at IS NOT NULL
      THEN error_text('unknown_tool', 'This tool''s app has been uninstalled.') END) refusal
    RETURNING id, status)
  SELECT coalesce(array_agg(id), '{}') INTO to_send FROM added WHERE status = 'running';
  RETURN to_send;
END $$;

-- For a node that repeats `finish_step` because the reply was lost. Only that step can have left calls in flight under
-- the very next lease, and the node has sent none of them.
CREATE FUNCTION repeat_finish(node uuid, finished_run uuid, lease_number int) RETURNS json LANGUAGE plpgsql AS $$
DECLARE
  run runs := leased_run(finished_run, lease_number + 1);
BEGIN
  IF (run.node_id = node AND run.in_flight > 0) IS NOT TRUE THEN
    RETURN reply('lost');
  END IF;
  RETURN reply('ok', NULL, json_build_object('lease', run.lease, 'toSend', ARRAY(
    SELECT id FROM tool_calls WHERE conversation_id = run.conversation_id AND status = 'running')));
END $$;

-- Calls are committed as `running` before they are sent, so that no recovery can send one twice.
CREATE FUNCTION finish_step(
  p_node uuid, p_conversation_id uuid, p_run_id uuid, p_lease int, p_message_id uuid, p_parts text, p_calls jsonb,
  p_bytes int, p_took_ms int, p_delegation_seconds numeric
) RETURNS json LANGUAGE plpgsql AS $$
DECLARE
  conversation conversations := lock_conversation(p_conversation_id);
  run runs := leased_run(p_run_id, p_lease);
  to_send uuid[];
  change json;
  next_message uuid;
BEGIN
  IF run.id IS NULL THEN
    RETURN repeat_finish(p_node, p_run_id, p_lease);
  END IF;
  INSERT INTO messages (conversation_id, seq, id, run_id, parts, started_at, created_at)
  VALUES (conversation.id, conversation.seq, p_message_id, run.id, p_parts,
          clock_timestamp() - p_took_ms * interval '1 ms', clock_timestamp());
  DELETE FROM drafts WHERE conversation_id = conversation.id;
  conversation.history_bytes := conversation.history_bytes + p_bytes;
  run.steps := run.steps + 1;

  IF p_calls <> '[]' THEN
    to_send := add_calls(conversation, p_calls, seconds_from_now(p_delegation_seconds));
    run.unsettled := cardinality(to_send);
    run.in_flight := run.unsettled;
    run.lease := run.lease + 1;
    run.leased_at := clock_timestamp();
    RETURN reply('ok', advance_run(p_node, conversation, run), json_build_object('toSend', to_send, 'lease', run.lease));
  END IF;

  change := end_run(conversation, run, 'completed');
  IF conversation.unsent > 0 THEN
    SELECT id INTO next_message FROM messages WHERE conversation_id = conversation.id AND delivery = 'queued' ORDER BY seq LIMIT 1;
    IF FOUND THEN
      change := send_queued(p_node, conversation.id, conversation.user_id, next_message) -> 'change';
    END IF;
  END IF;
  RETURN reply('ok', change);
END $$;
