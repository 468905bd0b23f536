-- Cuts a live run's step short: its calls are cancelled, and what it has streamed so far is kept.
CREATE FUNCTION interrupt_step(conversation conversations, run runs, reason text) RETURNS conversations LANGUAGE plpgsql AS $$
DECLARE
  draft drafts;
BEGIN
  PERFORM end_calls(conversation, '{running,pending}', reason);
  DELETE FROM drafts WHERE conversation_id = conversation.id RETURNING * INTO draft;
  IF draft.run_id = run.id AND draft.lease = run.lease THEN
    INSERT INTO messages (conversation_id, seq, id, run_id, parts, cut_short, started_at, created_at)
    VALUES (conversation.id, conversation.seq, draft.message_id, run.id, draft.parts, true, run.leased_at, clock_timestamp());
    conversation.history_bytes := conversation.history_bytes + octet_length(draft.parts);
  END IF;
  RETURN conversation;
END $$;

CREATE FUNCTION halt_run(conversation conversations, run runs, reason text) RETURNS json LANGUAGE plpgsql AS $$
BEGIN
  conversation := interrupt_step(conversation, run, reason);
  run.unsettled := 0;
  run.in_flight := 0;
  run.error := NULL;
  RETURN end_run(conversation, run, 'stopped');
END $$;

CREATE FUNCTION stop_run(p_conversation_id uuid, p_user_id text, p_run_id uuid) RETURNS json LANGUAGE plpgsql AS $$
DECLARE
  conversation conversations := lock_conversation(p_conversation_id);
  run runs;
BEGIN
  IF NOT belongs_to(conversation, p_user_id) THEN
    RETURN reply('not_found');
  END IF;
  SELECT * INTO run FROM runs WHERE id = conversation.run_id;
  IF NOT is_live(run) OR p_run_id <> run.id THEN
    RETURN reply('unchanged');
  END IF;
  RETURN reply('ok', halt_run(conversation, run, 'stopped'));
END $$;

-- The messages go now. The calls stay until no app can ask about them, so that each gets a true answer till then.
CREATE FUNCTION delete_conversation(p_conversation_id uuid, p_user_id text) RETURNS json LANGUAGE plpgsql AS $$
DECLARE
  conversation conversations := lock_conversation(p_conversation_id);
  run runs;
  change json;
BEGIN
  IF NOT belongs_to(conversation, p_user_id) THEN
    RETURN reply('not_found');
  END IF;
  conversation.title := '';
  conversation.unsent := 0;
  SELECT greatest(max(tokens_until), clock_timestamp()) + interval '1 day' INTO conversation.purge_at
  FROM tool_calls WHERE conversation_id = conversation.id;
  SELECT * INTO run FROM runs WHERE id = conversation.run_id;
  change := CASE WHEN is_live(run) THEN halt_run(conversation, run, 'deleted') ELSE changed(conversation) END;
  DELETE FROM messages WHERE conversation_id = conversation.id;
  DELETE FROM drafts WHERE conversation_id = conversation.id;
  RETURN reply('ok', change);
END $$;
