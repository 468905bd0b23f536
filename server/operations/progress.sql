CREATE FUNCTION operation_view(call tool_calls) RETURNS json LANGUAGE sql STABLE AS $$
  SELECT json_build_object('status', operation_status(call), 'data', call.data, 'expiresAt', iso(call.expires_at))
$$;

CREATE FUNCTION read_operation(
  p_conversation_id uuid, p_tool_call_id uuid, p_job_until timestamptz, p_operation_id text, p_may_wait boolean
) RETURNS json LANGUAGE plpgsql AS $$
DECLARE
  call tool_calls;
  verdict text;
BEGIN
  PERFORM lock_conversation(p_conversation_id);
  SELECT * INTO call FROM tool_calls WHERE id = p_tool_call_id;
  verdict := admit(call, p_operation_id, p_job_until, p_may_wait);
  IF call.id IS NULL OR verdict NOT IN ('ok', 'settled', 'operation_cancelled', 'operation_expired') THEN
    RETURN turn_away(call, 'status', verdict, p_operation_id);
  END IF;
  PERFORM note(call, 'status', 'ok', p_operation_id);
  RETURN reply('ok', NULL, operation_view(call));
END $$;

CREATE FUNCTION report_progress(
  p_conversation_id uuid, p_tool_call_id uuid, p_job_until timestamptz, p_operation_id text, p_may_wait boolean,
  p_data text, p_expires_in_seconds numeric
) RETURNS json LANGUAGE plpgsql AS $$
DECLARE
  conversation conversations := lock_conversation(p_conversation_id);
  call tool_calls;
  verdict text;
  deadline timestamptz;
BEGIN
  SELECT * INTO call FROM tool_calls WHERE id = p_tool_call_id;
  verdict := admit(call, p_operation_id, p_job_until, p_may_wait);
  IF verdict <> 'ok' THEN
    RETURN turn_away(call, 'progress', verdict, p_operation_id);
  END IF;
  deadline := coalesce(seconds_from_now(p_expires_in_seconds), call.deadline_at);
  UPDATE tool_calls
  SET data = coalesce(p_data, data), deadline_at = deadline, expires_at = least(deadline, tokens_until),
      seq = conversation.seq
  WHERE id = call.id RETURNING * INTO call;
  PERFORM note(call, 'progress', 'ok');
  RETURN reply('ok', changed(conversation), operation_view(call));
END $$;
