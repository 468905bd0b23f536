-- Fills an empty database with `bench.operations` operations over the last 30 days: 40 installations and 100 tools with
-- skewed traffic, a tenth pending, a job token for each, and some rare things to look for. Four calls share a run.
SELECT setseed(0.5);

INSERT INTO users (id, email, name) VALUES ('bench', 'bench@example.com', 'Bench');

-- They are marked as uninstalled, which spares them a manifest. The inspector's queries do not tell the difference.
INSERT INTO installations (id, app_id, environment, definition, may_complete, may_issue_jobs, wants_notices, uninstalled_at)
SELECT md5('installation' || n)::uuid, 'app-' || n % 20,
  (CASE WHEN n < 20 THEN 'production' WHEN n < 30 THEN 'staging' ELSE 'development' END)::environment,
  '{"tools":[]}', true, true, false, now()
FROM generate_series(0, 39) n;

CREATE TEMPORARY TABLE seed AS
SELECT n, md5('call' || n)::uuid AS id, md5('conversation' || n / 4)::uuid AS conversation_id, md5('run' || n / 4)::uuid AS run_id,
  now() - interval '30 days' * (1 - n / 4 * 4.0 / total) - interval '1 minute' AS at,
  floor(40 * random() ^ 4)::int AS installation, floor(5 * random() ^ 2)::int AS tool, random() AS fate,
  interval '1 s' * exp(3 + 4 * (random() + random() - 1)) AS wait
FROM (SELECT current_setting('bench.operations')::int AS total) size, generate_series(0, total - 1) n;

INSERT INTO conversations (id, user_id, environment, title, run_id, created_at, active_at)
SELECT conversation_id, 'bench', 'production', 'Bench', run_id, at, at FROM seed WHERE n % 4 = 0;

INSERT INTO runs (id, conversation_id, status, created_at)
SELECT run_id, conversation_id, 'waiting', at - interval '1 s' FROM seed WHERE n % 4 = 0;

INSERT INTO messages (conversation_id, seq, id, run_id, parts, started_at, created_at)
SELECT conversation_id, 1, id, run_id, '[]', at - interval '1 s', at FROM seed WHERE n % 4 = 0;

INSERT INTO tool_calls (id, conversation_id, run_id, user_id, message_seq, seq, installation_id, app_id, environment,
  tool_name, status, input, operation_id, data, outcome, end_reason, created_at, deferred_at, settled_at,
  delegated_until, tokens_until, expires_at)
SELECT seed.id, conversation_id, run_id, 'bench', 1, 1, i.id, i.app_id, i.environment,
  CASE WHEN n = 7 THEN 'rare-tool' ELSE 'tool-' || tool END, status::call_status,
  json_build_object('amount', n, 'note', repeat('input ', 15))::text,
  CASE WHEN NOT refused THEN 'op_' || md5('operation' || n) END,
  json_build_object('kind', 'approval', 'title', repeat('data ', 20))::text,
  CASE WHEN status <> 'pending' THEN json_build_object('summary', repeat('outcome ', 15))::text END,
  CASE WHEN refused THEN 'deferral_refused' WHEN status = 'cancelled' THEN 'stopped' WHEN status = 'expired' THEN 'deadline' END,
  at, CASE WHEN NOT refused THEN at + interval '30 ms' END,
  CASE WHEN status <> 'pending' THEN least(now(), at + interval '30 ms' + wait) END,
  at + interval '1 minute', at + interval '90 days', at + interval '90 days'
FROM seed
JOIN installations i ON i.id = md5('installation' || installation)::uuid,
LATERAL (
  SELECT fate > 0.999 AS refused, CASE
    WHEN fate < 0.1 THEN 'pending' WHEN fate < 0.93 THEN 'completed' WHEN fate < 0.97 THEN 'failed'
    WHEN fate < 0.9701 THEN 'expired' ELSE 'cancelled' END AS status
) verdict
ORDER BY n;

INSERT INTO job_tokens (hash, tool_call_id, job_id, created_at, expires_at)
SELECT md5('token' || n), id, 'job_' || n, at + interval '10 ms', at + interval '90 days' FROM seed;

INSERT INTO timeline_entries (tool_call_id, position, action, code, operation_id, first_at, last_at)
SELECT id, 1, CASE WHEN fate > 0.999 THEN 'deferral' ELSE 'complete' END,
  CASE WHEN fate > 0.999 THEN 'operation_id_conflict' ELSE 'app_operation_not_found' END,
  'typo_' || n, at + interval '30 ms', at + interval '30 ms'
FROM seed WHERE fate > 0.999 OR n % 50 = 0;

DROP TABLE seed;
