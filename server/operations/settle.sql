CREATE FUNCTION is_unsettled(status call_status) RETURNS boolean LANGUAGE sql IMMUTABLE AS $$
  SELECT status IN ('running', 'pending')
$$;

CREATE FUNCTION error_text(code text, message text) RETURNS text LANGUAGE sql STABLE AS $$
  SELECT format('{"code":%s,"message":%s}', to_json(code), to_json(message))
$$;

CREATE FUNCTION model_text(status call_status, outcome text, model_output text) RETURNS text LANGUAGE sql IMMUTABLE AS $$
  SELECT coalesce(model_output, CASE status WHEN 'completed' THEN outcome ELSE '{"error":' || outcome || '}' END)
$$;

-- Gives a call its one result. The caller counts it off its run.
CREATE FUNCTION close_call(
  conversation conversations, call tool_calls, new_status call_status, new_outcome text, new_model_output text, reason text
) RETURNS void LANGUAGE plpgsql AS $$
BEGIN
  UPDATE tool_calls
  SET status = new_status, outcome = new_outcome, end_reason = reason, seq = conversation.seq,
      model_output = nullif(model_text(new_status, new_outcome, new_model_output), new_outcome),
      settled_at = clock_timestamp()
  WHERE id = call.id;
  IF reason IS NOT NULL THEN
    PERFORM queue_notice(call, reason);
  END IF;
END $$;

-- Closes one call of the current step, and lets the run go on if it was the last.
-- `run_error` makes the run fail instead, once the step has settled.
CREATE FUNCTION settle_call(
  node uuid, conversation conversations, call tool_calls, status call_status, outcome text,
  model_output text DEFAULT NULL, reason text DEFAULT NULL, run_error text DEFAULT NULL
) RETURNS json LANGUAGE plpgsql AS $$
DECLARE
  run runs;
BEGIN
  PERFORM close_call(conversation, call, status, outcome, model_output, reason);
  SELECT * INTO STRICT run FROM runs WHERE id = call.run_id;
  run.unsettled := run.unsettled - 1;
  run.in_flight := run.in_flight - (call.status = 'running')::int;
  run.error := coalesce(run.error, run_error);
  conversation.history_bytes := conversation.history_bytes + octet_length(coalesce(model_output, outcome));
  RETURN advance_run(node, conversation, run);
END $$;

-- Keeps the first outcome that arrives after Core has ended a call, and adds it to what the model is told of that
-- call. It resumes nothing.
CREATE FUNCTION keep_late_outcome(
  conversation conversations, call tool_calls, late_status call_status, late text, late_model_output text
) RETURNS json LANGUAGE plpgsql AS $$
DECLARE
  told text := model_text(late_status, late, late_model_output);
BEGIN
  told := CASE late_status
    WHEN 'completed' THEN '{"status":"completed","result":' || told || '}'
    ELSE '{"status":"failed",' || substr(told, 2) END;
  UPDATE tool_calls
  SET late_outcome = format('{"status":"%s","%s":%s}', late_status,
                            CASE late_status WHEN 'completed' THEN 'result' ELSE 'error' END, late),
      model_output = format('{"error":%s,"note":"%s","lateOutcome":%s}', call.outcome,
                            'The app later reported what really happened: see lateOutcome, and tell the user.', told),
      late_at = clock_timestamp(), seq = conversation.seq
  WHERE id = call.id;
  conversation.history_bytes := conversation.history_bytes + octet_length(told);
  conversation.unread := true;
  RETURN changed(conversation);
END $$;
