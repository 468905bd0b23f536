-- The job commits with the change that caused it. Graphile Worker waits e^attempt seconds, at most e^10, between
-- attempts, so the last of 14 comes 28 hours after the first.
CREATE FUNCTION queue_notice(call tool_calls, reason text) RETURNS boolean LANGUAGE plpgsql AS $$
BEGIN
  IF reason = 'no_answer' OR NOT (SELECT wants_notices FROM installations WHERE id = call.installation_id) THEN
    RETURN false;
  END IF;
  PERFORM graphile_worker.add_job('notice', max_attempts => 14, payload => json_build_object(
    'conversationId', call.conversation_id, 'installationId', call.installation_id, 'userId', call.user_id,
    'event', json_strip_nulls(json_build_object(
      'id', 'evt_' || call.id, 'type', 'app-operation.ended', 'toolCallId', call.id, 'operationId', call.operation_id,
      'status', CASE ended_status(reason) WHEN 'expired' THEN 'expired' ELSE 'cancelled' END, 'reason', reason))));
  RETURN true;
END $$;

CREATE FUNCTION resend_notice(p_tool_call_id uuid) RETURNS json LANGUAGE plpgsql AS $$
BEGIN
  RETURN (SELECT to_json(queue_notice(call, end_reason)) FROM tool_calls call WHERE id = p_tool_call_id AND end_reason IS NOT NULL);
END $$;
