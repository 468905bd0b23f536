-- Core ends a call that its app has not: by a cancellation, by expiry or after a crash.

CREATE FUNCTION ended_status(reason text) RETURNS call_status LANGUAGE sql STABLE AS $$
  SELECT CASE
    WHEN reason IN ('deadline', 'tokens_expired') THEN 'expired'
    WHEN reason = 'interrupted' THEN 'failed'
    ELSE 'cancelled' END::call_status
$$;

CREATE FUNCTION ended_error(reason text) RETURNS text LANGUAGE sql STABLE AS $$
  SELECT error_text(
    CASE ended_status(reason)
      WHEN 'expired' THEN 'operation_expired' WHEN 'failed' THEN 'tool_interrupted' ELSE 'operation_cancelled' END,
    CASE reason
      WHEN 'stopped' THEN 'The user stopped the run.'
      WHEN 'steered' THEN 'The user steered the run with a new message.'
      WHEN 'dismissed' THEN 'This operation was dismissed.'
      WHEN 'deleted' THEN 'The conversation was deleted.'
      WHEN 'uninstalled' THEN 'The app was uninstalled.'
      WHEN 'deadline' THEN 'The deadline that the app set has passed.'
      WHEN 'tokens_expired' THEN 'The last token that could complete this operation has expired.'
      WHEN 'interrupted' THEN 'The server was interrupted while it was calling the app, so the outcome is unknown.'
    END || ' The action may still have happened.')
$$;

-- Ends the conversation's calls that are in one of `statuses`, and says how many. The caller updates the run.
CREATE FUNCTION end_calls(conversation conversations, statuses call_status[], reason text) RETURNS int LANGUAGE plpgsql AS $$
DECLARE
  call tool_calls;
  ended int := 0;
BEGIN
  FOR call IN SELECT * FROM tool_calls WHERE conversation_id = conversation.id AND status = ANY (statuses) LOOP
    PERFORM close_call(conversation, call, ended_status(reason), ended_error(reason), NULL, reason);
    ended := ended + 1;
  END LOOP;
  RETURN ended;
END $$;

-- Why a call should have ended by now, if it should. The sweep may not have got to it yet.
CREATE FUNCTION overdue_reason(call tool_calls, installation installations) RETURNS text LANGUAGE plpgsql AS $$
BEGIN
  RETURN CASE
    WHEN NOT is_unsettled(call.status) THEN NULL
    WHEN installation.uninstalled_at IS NOT NULL OR call.created_at <= installation.cancelling_up_to THEN 'uninstalled'
    WHEN call.status = 'running' OR call.expires_at > clock_timestamp() THEN NULL
    WHEN call.expires_at = call.deadline_at THEN 'deadline'
    ELSE 'tokens_expired' END;
END $$;

-- Ends one call for `p_reason`, or, without one, if it is overdue.
CREATE FUNCTION end_call(p_node uuid, p_conversation_id uuid, p_tool_call_id uuid, p_reason text)
RETURNS json LANGUAGE plpgsql AS $$
DECLARE
  conversation conversations := lock_conversation(p_conversation_id);
  call tool_calls;
  installation installations;
  reason text;
BEGIN
  SELECT * INTO call FROM tool_calls WHERE id = p_tool_call_id;
  SELECT * INTO installation FROM installations WHERE id = call.installation_id;
  reason := coalesce(overdue_reason(call, installation), p_reason);
  IF reason IS NULL OR is_unsettled(call.status) IS NOT TRUE THEN
    RETURN reply('unchanged');
  END IF;
  RETURN reply('ok', settle_call(p_node, conversation, call, ended_status(reason), ended_error(reason), NULL, reason));
END $$;
