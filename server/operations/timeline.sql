-- Adds to a call's timeline, under its conversation's lock. A repeat is counted in its first entry. Once the timeline
-- is full, so is anything with the same action and code.
CREATE FUNCTION note(call tool_calls, new_action text, new_code text, named_id text DEFAULT NULL, new_detail text DEFAULT NULL)
RETURNS void LANGUAGE plpgsql AS $$
DECLARE
  -- 200, less room for the moments that the call's own row dates.
  capacity CONSTANT int := 195;
  entries int := (SELECT count(*) FROM timeline_entries WHERE tool_call_id = call.id);
  other_id text := nullif(named_id, call.operation_id);
BEGIN
  UPDATE timeline_entries SET count = count + 1, last_at = clock_timestamp()
  WHERE tool_call_id = call.id AND position = (
    SELECT max(position) FROM timeline_entries
    WHERE tool_call_id = call.id AND action = new_action AND code = new_code
      AND (entries >= capacity OR (operation_id, detail) IS NOT DISTINCT FROM (other_id, new_detail)));
  IF NOT FOUND AND entries < capacity THEN
    INSERT INTO timeline_entries (tool_call_id, position, action, code, operation_id, detail, first_at, last_at)
    VALUES (call.id, entries, new_action, new_code, other_id, new_detail, clock_timestamp(), clock_timestamp());
  END IF;
END $$;

CREATE FUNCTION note_attempt(
  p_conversation_id uuid, p_tool_call_id uuid, p_action text, p_code text, p_operation_id text, p_detail text
) RETURNS json LANGUAGE plpgsql AS $$
BEGIN
  PERFORM lock_conversation(p_conversation_id);
  PERFORM note(call, p_action, p_code, p_operation_id, p_detail) FROM tool_calls call WHERE id = p_tool_call_id;
  RETURN NULL;
END $$;
