-- These are STABLE, so all that one returns is from the same moment.

-- `whole` false leaves out what can be large, but for the data of a pending call: only one step can have those.
CREATE FUNCTION call_row(call tool_calls, whole boolean) RETURNS json LANGUAGE sql STABLE AS $$
  SELECT json_strip_nulls(json_build_object(
    'toolCallId', call.id, 'toolName', call.tool_name, 'appId', call.app_id, 'installationId', call.installation_id,
    'status', call.status, 'operationId', call.operation_id, 'endReason', call.end_reason,
    'createdAt', iso(call.created_at), 'settledAt', iso(call.settled_at),
    'expiresAt', CASE WHEN call.operation_id IS NOT NULL THEN iso(call.expires_at) END,
    'data', CASE WHEN whole OR call.status = 'pending' THEN call.data END,
    'input', CASE WHEN whole THEN call.input END, 'outcome', CASE WHEN whole THEN call.outcome END,
    'lateOutcome', CASE WHEN whole THEN call.late_outcome END))
$$;

CREATE FUNCTION read_draft(p_conversation_id uuid) RETURNS json LANGUAGE plpgsql STABLE AS $$
BEGIN
  RETURN (SELECT json_build_object('messageId', message_id, 'runId', run_id, 'lease', lease, 'parts', parts)
          FROM drafts WHERE conversation_id = p_conversation_id);
END $$;

-- The conversation's state, with its latest page of messages: those before `p_before`, or those after `p_after`.
-- With `p_after`, older calls that have changed since come too.
CREATE FUNCTION read_conversation(p_conversation_id uuid, p_user_id text, p_after int, p_before int)
RETURNS json LANGUAGE plpgsql STABLE AS $$
DECLARE
  page_size CONSTANT int := 60;
  payload_bytes CONSTANT int := 12 * 1024 * 1024;
  after_seq int := coalesce(p_after, 0);
  before_seq int := coalesce(p_before, 2147483647);
  conversation conversations;
  page json;
  first_seq int;
BEGIN
  SELECT * INTO conversation FROM conversations WHERE id = p_conversation_id;
  IF NOT belongs_to(conversation, p_user_id) THEN
    RETURN NULL;
  END IF;
  SELECT json_agg(json_build_object(
           'id', id, 'seq', seq, 'runId', run_id, 'isUser', delivery IS NOT NULL, 'parts', parts, 'cutShort', cut_short,
           'createdAt', iso(created_at)) ORDER BY seq), min(seq)
  INTO page, first_seq
  FROM (SELECT * FROM messages
        WHERE conversation_id = conversation.id AND seq > after_seq AND seq < before_seq AND was_sent(delivery)
        ORDER BY seq DESC LIMIT page_size) message;

  RETURN json_build_object(
    'seq', conversation.seq, 'title', conversation.title, 'environment', conversation.environment,
    'run', (SELECT json_build_object('id', id, 'status', status, 'lease', lease, 'retrying', retrying,
                                     'error', CASE status WHEN 'failed' THEN error END)
            FROM runs WHERE id = conversation.run_id),
    'queued', ARRAY(
      SELECT json_build_object('id', id, 'parts', parts, 'held', delivery = 'held', 'createdAt', iso(created_at))
      FROM messages WHERE conversation.unsent > 0 AND conversation_id = conversation.id AND delivery IN ('queued', 'held')
      ORDER BY seq),
    'messages', coalesce(page, '[]'),
    'hasOlder', EXISTS (
      SELECT FROM messages WHERE conversation_id = conversation.id AND seq > after_seq AND seq < first_seq AND was_sent(delivery)),
    'calls', ARRAY(
      SELECT call_row(call, sum(bytes) OVER (ORDER BY bytes ROWS UNBOUNDED PRECEDING) <= payload_bytes)
      FROM tool_calls call,
        LATERAL (SELECT octet_length(input) + coalesce(octet_length(data), 0) + coalesce(octet_length(outcome), 0)
                        + coalesce(octet_length(late_outcome), 0) AS bytes) sized
      WHERE conversation_id = conversation.id AND seq > after_seq
        AND message_seq >= CASE WHEN p_after IS NULL THEN first_seq ELSE 0 END AND message_seq < before_seq));
END $$;

CREATE FUNCTION read_tool_call(p_conversation_id uuid, p_user_id text, p_tool_call_id uuid) RETURNS json LANGUAGE plpgsql STABLE AS $$
BEGIN
  RETURN (SELECT call_row(call, true)
          FROM tool_calls call JOIN conversations conversation ON conversation.id = call.conversation_id
          WHERE call.id = p_tool_call_id AND conversation.id = p_conversation_id AND belongs_to(conversation, p_user_id));
END $$;
