CREATE TYPE environment AS ENUM ('development', 'staging', 'production');
CREATE TYPE run_status AS ENUM ('running', 'waiting', 'completed', 'stopped', 'failed');
CREATE TYPE call_status AS ENUM ('running', 'pending', 'completed', 'failed', 'cancelled', 'expired');
CREATE TYPE delivery AS ENUM ('started', 'steered', 'queued', 'held', 'withdrawn');

CREATE TABLE deployment (
  organization_id uuid PRIMARY KEY,
  workspace_id uuid NOT NULL
);
INSERT INTO deployment VALUES (gen_random_uuid(), gen_random_uuid());

CREATE TABLE nodes (
  id uuid PRIMARY KEY,
  seen_at timestamptz(3) NOT NULL
);

CREATE TABLE users (
  id text PRIMARY KEY,
  email text NOT NULL,
  name text NOT NULL,
  email_verified boolean NOT NULL DEFAULT false,
  image text,
  role text NOT NULL DEFAULT 'member',
  disabled_at timestamptz(3),
  created_at timestamptz(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
  updated_at timestamptz(3) NOT NULL DEFAULT CURRENT_TIMESTAMP
);
CREATE UNIQUE INDEX users_email_key ON users (email);

CREATE TABLE installations (
  id uuid PRIMARY KEY,
  app_id text NOT NULL,
  environment environment NOT NULL,
  definition text NOT NULL,
  revision integer NOT NULL DEFAULT 1,
  may_complete boolean NOT NULL,
  may_issue_jobs boolean NOT NULL,
  wants_notices boolean NOT NULL,
  installed_at timestamptz(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
  updated_at timestamptz(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
  uninstalled_at timestamptz(3),
  cancelling_up_to timestamptz(3)
);
CREATE UNIQUE INDEX installations_app_id_environment_key ON installations (app_id, environment);

-- Free space in each page lets a transition rewrite the row without touching its indexes.
CREATE TABLE conversations (
  id uuid PRIMARY KEY,
  user_id text NOT NULL REFERENCES users ON DELETE RESTRICT ON UPDATE CASCADE,
  environment environment NOT NULL,
  title text NOT NULL,
  seq integer NOT NULL DEFAULT 0,
  run_id uuid,
  unsent integer NOT NULL DEFAULT 0,
  history_bytes bigint NOT NULL DEFAULT 0,
  unread boolean NOT NULL DEFAULT false,
  created_at timestamptz(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
  active_at timestamptz(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
  purge_at timestamptz(3)
) WITH (fillfactor = 80);
CREATE INDEX conversations_user_id_active_at_id_idx ON conversations (user_id, active_at, id);
CREATE INDEX conversations_purge_at_idx ON conversations (purge_at) WHERE purge_at IS NOT NULL;

CREATE TABLE runs (
  id uuid PRIMARY KEY,
  conversation_id uuid NOT NULL REFERENCES conversations ON DELETE CASCADE ON UPDATE CASCADE,
  status run_status NOT NULL,
  node_id uuid,
  lease integer NOT NULL DEFAULT 0,
  leased_at timestamptz(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
  steps integer NOT NULL DEFAULT 0,
  unsettled integer NOT NULL DEFAULT 0,
  in_flight integer NOT NULL DEFAULT 0,
  error text,
  retrying text,
  created_at timestamptz(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
  ended_at timestamptz(3)
);
CREATE INDEX runs_conversation_id_idx ON runs (conversation_id);
CREATE INDEX runs_node_id_idx ON runs (node_id) WHERE node_id IS NOT NULL;

CREATE TABLE messages (
  conversation_id uuid NOT NULL REFERENCES conversations ON DELETE CASCADE ON UPDATE CASCADE,
  seq integer NOT NULL,
  id uuid NOT NULL,
  run_id uuid NOT NULL,
  delivery delivery,
  parts text NOT NULL,
  cut_short boolean NOT NULL DEFAULT false,
  started_at timestamptz(3),
  created_at timestamptz(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
  PRIMARY KEY (conversation_id, seq)
);
CREATE UNIQUE INDEX messages_conversation_id_id_key ON messages (conversation_id, id) WHERE delivery IS NOT NULL;

-- A draft that a crash loses is streamed again, so it is not worth a write to the log.
CREATE UNLOGGED TABLE drafts (
  conversation_id uuid PRIMARY KEY REFERENCES conversations ON DELETE CASCADE ON UPDATE CASCADE,
  message_id uuid NOT NULL,
  run_id uuid NOT NULL,
  lease integer NOT NULL,
  parts text NOT NULL
);

CREATE TABLE tool_calls (
  id uuid PRIMARY KEY,
  conversation_id uuid NOT NULL REFERENCES conversations ON DELETE CASCADE ON UPDATE CASCADE,
  run_id uuid NOT NULL,
  user_id text NOT NULL,
  message_seq integer NOT NULL,
  seq integer NOT NULL,
  installation_id uuid,
  app_id text,
  environment environment NOT NULL,
  tool_name text NOT NULL,
  status call_status NOT NULL,
  input text NOT NULL,
  operation_id text COLLATE "C",
  data text,
  outcome text,
  model_output text,
  end_reason text,
  late_outcome text,
  created_at timestamptz(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
  deferred_at timestamptz(3),
  settled_at timestamptz(3),
  late_at timestamptz(3),
  delegated_until timestamptz(3) NOT NULL,
  tokens_until timestamptz(3) NOT NULL,
  deadline_at timestamptz(3),
  expires_at timestamptz(3) NOT NULL
);
CREATE UNIQUE INDEX tool_calls_operation_id_installation_id_key ON tool_calls (operation_id, installation_id)
  WHERE operation_id IS NOT NULL;
CREATE INDEX tool_calls_conversation_id_message_seq_idx ON tool_calls (conversation_id, message_seq);
CREATE INDEX tool_calls_expires_at_idx ON tool_calls (expires_at) WHERE status = 'pending';
CREATE INDEX tool_calls_user_id_created_at_idx ON tool_calls (user_id, created_at) WHERE status = 'pending';

CREATE TABLE job_tokens (
  hash text PRIMARY KEY,
  tool_call_id uuid NOT NULL REFERENCES tool_calls ON DELETE CASCADE ON UPDATE CASCADE,
  job_id text COLLATE "C" NOT NULL,
  created_at timestamptz(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
  expires_at timestamptz(3) NOT NULL
);
CREATE INDEX job_tokens_tool_call_id_idx ON job_tokens (tool_call_id);
CREATE INDEX job_tokens_job_id_idx ON job_tokens (job_id);

CREATE TABLE timeline_entries (
  tool_call_id uuid NOT NULL REFERENCES tool_calls ON DELETE CASCADE ON UPDATE CASCADE,
  position integer NOT NULL,
  action text NOT NULL,
  code text NOT NULL,
  operation_id text COLLATE "C",
  detail text,
  count integer NOT NULL DEFAULT 1,
  first_at timestamptz(3) NOT NULL,
  last_at timestamptz(3) NOT NULL,
  PRIMARY KEY (tool_call_id, position)
);
CREATE INDEX timeline_entries_operation_id_idx ON timeline_entries (operation_id) WHERE operation_id IS NOT NULL;
