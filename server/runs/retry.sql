CREATE FUNCTION retry_run(p_node uuid, p_conversation_id uuid, p_user_id text, p_run_id uuid) RETURNS json LANGUAGE plpgsql AS $$
DECLARE
  conversation conversations := lock_conversation(p_conversation_id);
  run runs;
BEGIN
  IF NOT belongs_to(conversation, p_user_id) THEN
    RETURN reply('not_found');
  END IF;
  SELECT * INTO run FROM runs WHERE id = conversation.run_id;
  IF p_run_id <> run.id OR run.status IN ('completed', 'stopped') THEN
    RETURN reply('not_failed');
  ELSIF is_live(run) THEN
    RETURN reply('ok', NULL, json_build_object('runId', run.id));
  END IF;
  run.error := NULL;
  run.steps := 0;
  RETURN reply('ok', advance_run(p_node, conversation, run), json_build_object('runId', run.id));
END $$;

-- Takes a run from a node that is gone, or that does not know it holds it. A call in flight is never sent again.
CREATE FUNCTION recover_run(p_node uuid, p_conversation_id uuid, p_run_id uuid, p_lease int) RETURNS json LANGUAGE plpgsql AS $$
DECLARE
  conversation conversations := lock_conversation(p_conversation_id);
  run runs := leased_run(p_run_id, p_lease);
BEGIN
  IF run.id IS NULL THEN
    RETURN reply('unchanged');
  END IF;
  run.unsettled := run.unsettled - end_calls(conversation, '{running}', 'interrupted');
  run.in_flight := 0;
  RETURN reply('ok', advance_run(p_node, conversation, run));
END $$;
