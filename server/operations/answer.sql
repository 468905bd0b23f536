-- What a node does with an app's answer to a call. A call leaves `running` once, which is the fence: an answer that
-- is recorded twice, or by a node that has lost the run, changes nothing.

CREATE FUNCTION record_answer(
  p_node uuid, p_conversation_id uuid, p_tool_call_id uuid, p_status call_status, p_outcome text, p_model_output text,
  p_reason text, p_run_error text
) RETURNS json LANGUAGE plpgsql AS $$
DECLARE
  conversation conversations := lock_conversation(p_conversation_id);
  call tool_calls;
BEGIN
  SELECT * INTO call FROM tool_calls WHERE id = p_tool_call_id;
  IF call.status = 'running' THEN
    RETURN reply('ok', settle_call(p_node, conversation, call, p_status, p_outcome, p_model_output, p_reason, p_run_error));
  ELSIF call.status = 'cancelled' AND call.late_at IS NULL AND p_reason IS NULL THEN
    -- The user stopped while the app was at work. What it did still counts.
    RETURN reply('late', keep_late_outcome(conversation, call, p_status, p_outcome, p_model_output));
  END IF;
  RETURN reply('unchanged');
END $$;

-- `p_problem` says what is wrong with the deferral itself, if anything is.
CREATE FUNCTION register_operation(
  p_node uuid, p_conversation_id uuid, p_tool_call_id uuid, p_operation_id text, p_data text,
  p_expires_in_seconds numeric, p_problem text
) RETURNS json LANGUAGE plpgsql AS $$
DECLARE
  conversation conversations := lock_conversation(p_conversation_id);
  deadline timestamptz := seconds_from_now(p_expires_in_seconds);
  call tool_calls;
  installation installations;
  run runs;
  code text;
  cause text;
BEGIN
  SELECT * INTO call FROM tool_calls WHERE id = p_tool_call_id;
  IF call.status IS DISTINCT FROM 'running' THEN
    IF call.status = 'cancelled' AND call.operation_id IS NULL THEN
      PERFORM note(call, 'deferral', 'operation_cancelled', p_operation_id);
    END IF;
    RETURN reply('unchanged');
  END IF;

  SELECT * INTO installation FROM installations WHERE id = call.installation_id;
  IF overdue_reason(call, installation) = 'uninstalled' THEN
    RETURN end_call(p_node, p_conversation_id, p_tool_call_id, NULL);
  ELSIF p_problem IS NOT NULL THEN
    code := 'deferral_invalid';
    cause := p_problem;
  ELSIF NOT installation.may_complete THEN
    code := 'deferral_not_granted';
    cause := 'its manifest lacks the grant core.app-operations.complete:write';
  -- Two conversations can pass this at once. The unique index then fails one, which is run again.
  ELSIF EXISTS (SELECT FROM tool_calls WHERE operation_id = p_operation_id AND installation_id = installation.id) THEN
    code := 'operation_id_conflict';
    cause := 'another of its calls already has that operation id';
  END IF;
  IF code IS NOT NULL THEN
    PERFORM note(call, 'deferral', code, p_operation_id, cause);
    RETURN reply(code, settle_call(
      p_node, conversation, call, 'failed', reason => 'deferral_refused',
      outcome => error_text(code, format('The app could not defer its answer: %s. The action may still have happened.', cause))));
  END IF;

  UPDATE tool_calls
  SET status = 'pending', operation_id = p_operation_id, data = p_data, deferred_at = clock_timestamp(),
      deadline_at = deadline, expires_at = least(deadline, tokens_until), seq = conversation.seq
  WHERE id = call.id;
  SELECT * INTO STRICT run FROM runs WHERE id = call.run_id;
  run.in_flight := run.in_flight - 1;
  RETURN reply('ok', advance_run(p_node, conversation, run));
END $$;
