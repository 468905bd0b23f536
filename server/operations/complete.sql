CREATE FUNCTION complete_operation(
  p_node uuid, p_conversation_id uuid, p_tool_call_id uuid, p_job_until timestamptz, p_operation_id text,
  p_may_wait boolean, p_status call_status, p_outcome text, p_model_output text
) RETURNS json LANGUAGE plpgsql AS $$
DECLARE
  conversation conversations := lock_conversation(p_conversation_id);
  call tool_calls;
  verdict text;
  change json;
BEGIN
  SELECT * INTO call FROM tool_calls WHERE id = p_tool_call_id;
  verdict := admit(call, p_operation_id, p_job_until, p_may_wait);
  IF verdict = 'ok' THEN
    RETURN reply('ok', settle_call(p_node, conversation, call, p_status, p_outcome, p_model_output),
                 json_build_object('runId', call.run_id));
  ELSIF verdict = 'settled' THEN
    -- The outcome is null if it is the same text. If not, only the node can compare the values with all their digits.
    RETURN reply('ok', NULL, json_build_object(
      'runId', call.run_id, 'standing', json_build_object('status', call.status, 'outcome', nullif(call.outcome, p_outcome))));
  ELSIF verdict IN ('operation_cancelled', 'operation_expired') AND call.late_at IS NULL
    AND clock_timestamp() <= coalesce(p_job_until, call.delegated_until) + interval '1 day' THEN
    change := keep_late_outcome(conversation, call, p_status, p_outcome, p_model_output);
  END IF;
  RETURN turn_away(call, 'complete', verdict, p_operation_id, change);
END $$;
