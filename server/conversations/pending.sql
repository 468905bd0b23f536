CREATE FUNCTION pending_row(call tool_calls) RETURNS json LANGUAGE sql STABLE AS $$
  SELECT json_build_object(
    'operationId', call.operation_id, 'data', call.data, 'toolCallId', call.id, 'toolName', call.tool_name,
    'runId', call.run_id, 'appId', call.app_id, 'installationId', call.installation_id, 'environment', call.environment,
    'createdAt', iso(call.created_at), 'expiresAt', iso(call.expires_at))
$$;

-- Only the latest step can have unsettled calls.
CREATE FUNCTION read_pending(p_conversation_id uuid, p_user_id text, p_installation_id uuid) RETURNS json LANGUAGE plpgsql STABLE AS $$
BEGIN
  RETURN (
    SELECT to_json(ARRAY(
      SELECT pending_row(call) FROM tool_calls call
      WHERE conversation_id = p_conversation_id
        AND message_seq = (SELECT max(message_seq) FROM tool_calls WHERE conversation_id = p_conversation_id)
        AND status::text = 'pending' AND (p_installation_id IS NULL OR installation_id = p_installation_id)
      ORDER BY strpos((SELECT parts FROM messages WHERE conversation_id = p_conversation_id AND seq = message_seq), call.id::text)))
    FROM conversations conversation WHERE id = p_conversation_id AND belongs_to(conversation, p_user_id));
END $$;

CREATE FUNCTION read_waiting_on_user(p_user_id text) RETURNS json LANGUAGE plpgsql STABLE AS $$
BEGIN
  RETURN json_build_object(
    'total', (SELECT count(*) FROM (SELECT FROM tool_calls WHERE user_id = p_user_id AND status = 'pending' LIMIT 1000) counted),
    'items', ARRAY(
      SELECT json_build_object(
        'item', pending_row(call), 'conversationId', conversation_id,
        'conversationTitle', (SELECT title FROM conversations WHERE id = conversation_id))
      FROM tool_calls call WHERE user_id = p_user_id AND status = 'pending' ORDER BY created_at DESC, id LIMIT 100));
END $$;
