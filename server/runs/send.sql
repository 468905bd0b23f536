-- Whether a message is part of the transcript.
CREATE FUNCTION was_sent(delivery delivery) RETURNS boolean LANGUAGE sql IMMUTABLE AS $$
  SELECT delivery IS NULL OR delivery IN ('started', 'steered')
$$;

CREATE FUNCTION add_user_message(conversation conversations, message_id uuid, parts text, delivery delivery)
RETURNS conversations LANGUAGE plpgsql AS $$
BEGIN
  -- A message's `seq` is its key, and the same transition may have stored another.
  conversation.seq := conversation.seq + 1;
  INSERT INTO messages (conversation_id, seq, id, run_id, delivery, parts, created_at)
  VALUES (conversation.id, conversation.seq, message_id, conversation.run_id, delivery, parts, clock_timestamp());
  conversation.history_bytes := conversation.history_bytes + octet_length(parts);
  conversation.active_at := now();
  RETURN conversation;
END $$;

-- Gives a user's message to the model: as a steer if `run` is live, else as the start of a new run.
CREATE FUNCTION deliver_message(node uuid, conversation conversations, run runs, message_id uuid, parts text)
RETURNS json LANGUAGE plpgsql AS $$
BEGIN
  IF is_live(run) THEN
    conversation := interrupt_step(conversation, run, 'steered');
    conversation := add_user_message(conversation, message_id, parts, 'steered');
    run.unsettled := 0;
    run.in_flight := 0;
    run.steps := 0;
    run.error := NULL;
    RETURN reply('steered', advance_run(node, conversation, run), json_build_object('runId', run.id));
  END IF;
  INSERT INTO runs (id, conversation_id, status, node_id)
  VALUES (gen_random_uuid(), conversation.id, 'running', node) RETURNING * INTO run;
  conversation.run_id := run.id;
  conversation := add_user_message(conversation, message_id, parts, 'started');
  RETURN reply('started', start_step(conversation, run), json_build_object('runId', run.id));
END $$;

CREATE FUNCTION send_message(
  p_node uuid, p_conversation_id uuid, p_user_id text, p_environment environment, p_title text, p_message_id uuid,
  p_parts text, p_steer boolean
) RETURNS json LANGUAGE plpgsql AS $$
DECLARE
  max_unsent CONSTANT int := 20;
  conversation conversations;
  run runs;
  earlier messages;
BEGIN
  INSERT INTO conversations (id, user_id, environment, title)
  VALUES (p_conversation_id, p_user_id, coalesce(p_environment, 'production'), p_title)
  ON CONFLICT (id) DO NOTHING RETURNING * INTO conversation;
  IF FOUND THEN
    RETURN deliver_message(p_node, conversation, NULL, p_message_id, p_parts);
  END IF;

  conversation := lock_conversation(p_conversation_id);
  IF NOT belongs_to(conversation, p_user_id) THEN
    RETURN reply('not_found');
  ELSIF p_environment <> conversation.environment THEN
    RETURN reply('other_environment');
  END IF;
  SELECT * INTO earlier FROM messages WHERE conversation_id = conversation.id AND id = p_message_id AND delivery IS NOT NULL;
  IF FOUND THEN
    RETURN reply(CASE WHEN was_sent(earlier.delivery) THEN earlier.delivery::text ELSE 'queued' END, NULL,
                 json_build_object('runId', earlier.run_id));
  END IF;

  SELECT * INTO run FROM runs WHERE id = conversation.run_id;
  IF p_steer OR NOT is_live(run) THEN
    RETURN deliver_message(p_node, conversation, run, p_message_id, p_parts);
  ELSIF conversation.unsent >= max_unsent THEN
    RETURN reply('queue_full');
  END IF;
  conversation := add_user_message(conversation, p_message_id, p_parts, 'queued');
  conversation.unsent := conversation.unsent + 1;
  RETURN reply('queued', changed(conversation), json_build_object('runId', run.id));
END $$;
