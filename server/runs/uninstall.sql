-- From this commit on, the app is offered to no model, and `overdue_reason` counts its calls as cancelled.
CREATE FUNCTION mark_uninstalled(p_installation_id uuid) RETURNS json LANGUAGE plpgsql AS $$
BEGIN
  UPDATE installations
  SET uninstalled_at = coalesce(uninstalled_at, clock_timestamp()), cancelling_up_to = clock_timestamp(), revision = revision + 1
  WHERE id = p_installation_id;
  RETURN to_json(FOUND);
END $$;

-- The next calls to cancel. When there are none, the uninstall is over.
CREATE FUNCTION find_uninstalled_calls(p_installation_id uuid) RETURNS json LANGUAGE plpgsql AS $$
DECLARE
  up_to timestamptz := (SELECT cancelling_up_to FROM installations WHERE id = p_installation_id);
  calls json[] := ARRAY(
    SELECT json_build_object('conversationId', conversation_id, 'toolCallId', id)
    FROM (
      SELECT conversation_id, id, installation_id, created_at FROM tool_calls WHERE status = 'pending'
      UNION ALL
      SELECT call.conversation_id, call.id, installation_id, call.created_at
      FROM runs JOIN tool_calls call USING (conversation_id) WHERE node_id IS NOT NULL AND call.status = 'running'
    ) unsettled
    WHERE installation_id = p_installation_id AND created_at <= up_to LIMIT 2000);
BEGIN
  IF cardinality(calls) = 0 THEN
    UPDATE installations SET cancelling_up_to = NULL WHERE id = p_installation_id AND cancelling_up_to = up_to;
  END IF;
  RETURN to_json(calls);
END $$;
