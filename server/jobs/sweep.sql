-- These only find work. Each item is then a transition of its own, which checks again under the lock, so any number of
-- nodes can sweep at once.

CREATE FUNCTION find_work(p_limit int) RETURNS json LANGUAGE plpgsql STABLE AS $$
BEGIN
  RETURN json_build_object(
    'expired', ARRAY(
      SELECT json_build_object('conversationId', conversation_id, 'toolCallId', id)
      FROM tool_calls WHERE status = 'pending' AND expires_at <= now() ORDER BY expires_at LIMIT p_limit),
    'abandoned', ARRAY(
      SELECT json_build_object('conversationId', conversation_id, 'runId', run.id, 'lease', lease)
      FROM runs run
      WHERE node_id IS NOT NULL
        AND NOT EXISTS (SELECT FROM nodes WHERE id = node_id AND (NOT draining OR in_flight > 0))
      LIMIT p_limit),
    'uninstalling', ARRAY(SELECT id FROM installations WHERE cancelling_up_to IS NOT NULL));
END $$;

-- Says that this node is alive, and forgets those that are not. It gives back this node's older leases, which the node
-- compares with those that it knows of.
CREATE FUNCTION heartbeat(p_node uuid, p_worker_id text, p_draining boolean, p_lapse_seconds int) RETURNS json LANGUAGE plpgsql AS $$
DECLARE
  lapse interval := p_lapse_seconds * interval '1 second';
  was_alive boolean := EXISTS (SELECT FROM nodes WHERE id = p_node AND seen_at > now() - lapse / 2);
  lapsed boolean := false;
BEGIN
  INSERT INTO nodes (id, seen_at, worker_id, draining) VALUES (p_node, now(), p_worker_id, p_draining)
  ON CONFLICT (id) DO UPDATE SET seen_at = now(), worker_id = p_worker_id, draining = p_draining;
  -- A node that has itself been out of touch first gives the others a beat: it may have been the database.
  IF was_alive THEN
    DELETE FROM nodes WHERE id IN (SELECT id FROM nodes WHERE seen_at < now() - lapse FOR UPDATE SKIP LOCKED);
    lapsed := FOUND;
  END IF;
  -- Graphile Worker would keep a dead worker's jobs locked for four hours, and also those that a live one took with a
  -- reply that was lost. No delivery lasts 30 seconds, with its wait for a turn.
  PERFORM graphile_worker.force_unlock_workers(array_agg(DISTINCT locked_by))
  FROM graphile_worker.jobs
  WHERE locked_at < now() - interval '1 second'
    AND (locked_at < now() - interval '30 seconds' OR NOT EXISTS (SELECT FROM nodes WHERE worker_id = locked_by))
  HAVING count(*) > 0;
  DELETE FROM conversations
  WHERE id IN (SELECT id FROM conversations WHERE purge_at < now() LIMIT 100 FOR UPDATE SKIP LOCKED);
  RETURN json_build_object('lapsed', lapsed, 'leases', ARRAY(
    SELECT json_build_object('conversationId', conversation_id, 'runId', id, 'lease', lease)
    FROM runs WHERE node_id = p_node AND leased_at < now() - interval '2 seconds'));
END $$;
