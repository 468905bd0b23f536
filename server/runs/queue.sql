CREATE FUNCTION send_queued(p_node uuid, p_conversation_id uuid, p_user_id text, p_message_id uuid)
RETURNS json LANGUAGE plpgsql AS $$
DECLARE
  conversation conversations := lock_conversation(p_conversation_id);
  run runs;
  message messages;
BEGIN
  IF NOT belongs_to(conversation, p_user_id) THEN
    RETURN reply('not_found');
  END IF;
  SELECT * INTO message FROM messages WHERE conversation_id = conversation.id AND id = p_message_id AND delivery IS NOT NULL;
  IF NOT FOUND OR message.delivery = 'withdrawn' THEN
    RETURN reply('no_such_message');
  ELSIF was_sent(message.delivery) THEN
    RETURN reply(message.delivery::text, NULL, json_build_object('runId', message.run_id));
  END IF;
  DELETE FROM messages WHERE conversation_id = conversation.id AND seq = message.seq;
  conversation.unsent := conversation.unsent - 1;
  SELECT * INTO run FROM runs WHERE id = conversation.run_id;
  RETURN deliver_message(p_node, conversation, run, message.id, message.parts);
END $$;

-- The row stays, emptied, so that a repeat of its `send_message` still changes nothing.
CREATE FUNCTION withdraw_message(p_conversation_id uuid, p_user_id text, p_message_id uuid) RETURNS json LANGUAGE plpgsql AS $$
DECLARE
  conversation conversations := lock_conversation(p_conversation_id);
  current delivery;
BEGIN
  IF NOT belongs_to(conversation, p_user_id) THEN
    RETURN reply('not_found');
  END IF;
  SELECT delivery INTO current FROM messages WHERE conversation_id = conversation.id AND id = p_message_id AND delivery IS NOT NULL;
  IF NOT FOUND THEN
    RETURN reply('no_such_message');
  ELSIF was_sent(current) THEN
    RETURN reply('already_sent');
  ELSIF current = 'withdrawn' THEN
    RETURN reply('ok');
  END IF;
  UPDATE messages SET delivery = 'withdrawn', parts = '[]'
  WHERE conversation_id = conversation.id AND id = p_message_id AND delivery IS NOT NULL;
  conversation.unsent := conversation.unsent - 1;
  RETURN reply('ok', changed(conversation));
END $$;
