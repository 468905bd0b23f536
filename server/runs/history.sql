CREATE FUNCTION history_call(id uuid, status call_status, input text, output text, output_bytes int)
RETURNS json LANGUAGE sql STABLE AS $$
  SELECT json_build_object('id', id, 'isError', status <> 'completed', 'input', input, 'output', output, 'outputBytes', output_bytes)
$$;

-- What the model is to be shown, of a conversation that is known to be short.
CREATE FUNCTION whole_history(conversation uuid) RETURNS json LANGUAGE plpgsql STABLE AS $$
BEGIN
  RETURN json_build_object(
    'messages', ARRAY(
      SELECT json_build_array(delivery IS NOT NULL, parts)
      FROM messages WHERE conversation_id = conversation AND was_sent(delivery) ORDER BY seq),
    'calls', ARRAY(
      SELECT history_call(id, status, input, coalesce(model_output, outcome), octet_length(coalesce(model_output, outcome)))
      FROM tool_calls WHERE conversation_id = conversation));
END $$;

-- The same, of any other. Reading stops being whole at `p_max_bytes`, newest first, since no more could fit its
-- context: older messages are left out, except the user's in this run, and older results give only their beginning.
CREATE FUNCTION read_history(p_conversation_id uuid, p_run_id uuid, p_max_bytes bigint) RETURNS json LANGUAGE plpgsql STABLE AS $$
DECLARE
  beginning CONSTANT int := 1000;
  messages_read json;
  first_step int;
BEGIN
  SELECT json_agg(json_build_array(delivery IS NOT NULL, parts) ORDER BY seq), min(seq) FILTER (WHERE delivery IS NULL)
  INTO messages_read, first_step
  FROM (
    SELECT seq, run_id, delivery, parts, sum(octet_length(parts)) OVER (ORDER BY seq DESC) - octet_length(parts) AS newer
    FROM messages WHERE conversation_id = p_conversation_id AND was_sent(delivery)
  ) message
  WHERE newer < p_max_bytes OR (delivery IS NOT NULL AND run_id = p_run_id);

  RETURN json_build_object('messages', messages_read, 'calls', (
    SELECT coalesce(json_agg(history_call(
      id, status, CASE WHEN newer > p_max_bytes AND octet_length(input) > beginning THEN '{}' ELSE input END,
      CASE WHEN newer > p_max_bytes THEN left(output, beginning) ELSE output END, octet_length(output))), '[]')
    FROM (
      SELECT id, status, input, output, sum(bytes) OVER (ORDER BY message_seq DESC, bytes ROWS UNBOUNDED PRECEDING) - bytes AS newer
      FROM tool_calls,
        LATERAL (SELECT coalesce(model_output, outcome, 'null') AS output) shown,
        LATERAL (SELECT octet_length(input) + octet_length(output) AS bytes) sized
      WHERE conversation_id = p_conversation_id AND message_seq >= first_step
    ) call));
END $$;
