CREATE FUNCTION list_conversations(p_user_id text, p_search text, p_before_at timestamptz, p_before_id uuid, p_limit int)
RETURNS json LANGUAGE plpgsql STABLE AS $$
BEGIN
  RETURN to_json(ARRAY(
    SELECT json_build_object(
      'id', conversation.id, 'title', title, 'environment', environment, 'unread', unread, 'activeAt', iso(active_at),
      'runStatus', run.status, 'pending', run.unsettled - run.in_flight)
    FROM (
      SELECT * FROM conversations
      WHERE user_id = p_user_id AND purge_at IS NULL
        AND (active_at, id) < (coalesce(p_before_at, 'infinity'), coalesce(p_before_id, '00000000-0000-0000-0000-000000000000'))
        AND (p_search IS NULL OR strpos(lower(title), lower(p_search)) > 0)
      ORDER BY active_at DESC, id DESC LIMIT p_limit
    ) conversation, LATERAL (SELECT * FROM runs WHERE id = conversation.run_id LIMIT 1) run
    ORDER BY active_at DESC, conversation.id DESC));
END $$;

-- Renames a conversation, or without a title marks it as read.
CREATE FUNCTION update_conversation(p_conversation_id uuid, p_user_id text, p_title text) RETURNS json LANGUAGE plpgsql AS $$
DECLARE
  conversation conversations := lock_conversation(p_conversation_id);
BEGIN
  IF NOT belongs_to(conversation, p_user_id) THEN
    RETURN reply('not_found');
  ELSIF p_title IS NOT NULL THEN
    conversation.title := p_title;
  ELSIF conversation.unread THEN
    conversation.unread := false;
  ELSE
    RETURN reply('unchanged');
  END IF;
  RETURN reply('ok', changed(conversation));
END $$;
