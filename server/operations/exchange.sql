CREATE FUNCTION issue_job_token(p_conversation_id uuid, p_tool_call_id uuid, p_hash text, p_job_id text, p_ttl_seconds numeric)
RETURNS json LANGUAGE plpgsql AS $$
DECLARE
  max_tokens CONSTANT int := 10;
  conversation conversations := lock_conversation(p_conversation_id);
  call tool_calls;
  verdict text;
  until timestamptz(3) := seconds_from_now(p_ttl_seconds);
BEGIN
  SELECT * INTO call FROM tool_calls WHERE id = p_tool_call_id;
  verdict := admit(call, NULL, NULL, false);
  IF verdict = 'ok' AND (SELECT count(*) FROM job_tokens WHERE tool_call_id = call.id) >= max_tokens THEN
    verdict := 'invalid_request';
  END IF;
  IF verdict <> 'ok' THEN
    RETURN turn_away(call, 'exchange', verdict, NULL);
  END IF;
  INSERT INTO job_tokens (hash, tool_call_id, job_id, expires_at) VALUES (p_hash, call.id, p_job_id, until);
  UPDATE tool_calls
  SET tokens_until = greatest(tokens_until, until), expires_at = least(deadline_at, greatest(tokens_until, until)),
      seq = conversation.seq
  WHERE id = call.id;
  PERFORM note(call, 'exchange', 'ok', NULL, p_job_id);
  RETURN reply('ok', changed(conversation), json_build_object('expiresAt', iso(until)));
END $$;

CREATE FUNCTION find_job_token(p_hash text) RETURNS json LANGUAGE plpgsql STABLE AS $$
BEGIN
  RETURN (
    SELECT json_build_object(
      'conversationId', call.conversation_id, 'toolCallId', call.id, 'jobId', job_id, 'jobUntil', iso(token.expires_at))
    FROM job_tokens token JOIN tool_calls call ON call.id = token.tool_call_id
    WHERE hash = p_hash);
END $$;
