-- Every transition has the same shape:
--
--   1. `lock_conversation`. It is the only lock that matters: a conversation's runs, messages and calls change under
--      it alone. A batch takes several in the order of their ids.
--   2. Read, in later statements. A statement that waited for the lock has a snapshot from before the wait.
--   3. Decide by `clock_timestamp()`. `now()` is also from before the wait.
--   4. Return through `changed`, which saves the conversation and tells the node what to do after the commit.

-- The copy comes with its next `seq`, which counts only if `changed` saves it. All null if there is no such row.
CREATE FUNCTION lock_conversation(conversation_id uuid) RETURNS conversations LANGUAGE plpgsql AS $$
DECLARE
  conversation conversations;
BEGIN
  SELECT * INTO conversation FROM conversations WHERE id = conversation_id FOR NO KEY UPDATE;
  conversation.seq := conversation.seq + 1;
  RETURN conversation;
END $$;

CREATE FUNCTION belongs_to(conversation conversations, user_id text) RETURNS boolean LANGUAGE sql IMMUTABLE AS $$
  SELECT coalesce(conversation.user_id = user_id AND conversation.purge_at IS NULL, false)
$$;

-- `lease` is given when the calling node is to run the next model step.
CREATE FUNCTION changed(conversation conversations, lease json DEFAULT NULL) RETURNS json LANGUAGE plpgsql AS $$
BEGIN
  UPDATE conversations
  SET seq = conversation.seq, run_id = conversation.run_id, unsent = conversation.unsent, title = conversation.title,
      history_bytes = conversation.history_bytes, unread = conversation.unread, active_at = conversation.active_at,
      purge_at = conversation.purge_at
  WHERE id = conversation.id;
  RETURN json_build_object('userId', conversation.user_id, 'lease', lease);
END $$;

CREATE FUNCTION reply(verdict text, change json DEFAULT NULL, value json DEFAULT NULL) RETURNS json LANGUAGE sql STABLE AS $$
  SELECT json_build_object('verdict', verdict, 'change', change, 'value', value)
$$;
