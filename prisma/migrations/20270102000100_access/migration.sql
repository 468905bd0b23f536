ALTER TABLE users ADD COLUMN signed_in_at timestamptz(3);

CREATE TABLE sessions (
  id text PRIMARY KEY,
  token text NOT NULL,
  user_id text NOT NULL REFERENCES users ON DELETE CASCADE ON UPDATE CASCADE,
  ip_address text,
  user_agent text,
  expires_at timestamptz(3) NOT NULL,
  created_at timestamptz(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
  updated_at timestamptz(3) NOT NULL DEFAULT CURRENT_TIMESTAMP
);
CREATE UNIQUE INDEX sessions_token_key ON sessions (token);
CREATE INDEX sessions_user_id_idx ON sessions (user_id);

CREATE TABLE accounts (
  id text PRIMARY KEY,
  user_id text NOT NULL REFERENCES users ON DELETE CASCADE ON UPDATE CASCADE,
  provider_id text NOT NULL,
  account_id text NOT NULL,
  password text NOT NULL,
  created_at timestamptz(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
  updated_at timestamptz(3) NOT NULL DEFAULT CURRENT_TIMESTAMP
);
CREATE INDEX accounts_user_id_idx ON accounts (user_id);

CREATE TABLE api_keys (
  id text PRIMARY KEY,
  hash text NOT NULL,
  user_id text NOT NULL REFERENCES users ON DELETE CASCADE ON UPDATE CASCADE,
  name text NOT NULL,
  prefix text,
  from_setting boolean NOT NULL DEFAULT false,
  created_at timestamptz(3) NOT NULL DEFAULT CURRENT_TIMESTAMP
);
CREATE UNIQUE INDEX api_keys_hash_key ON api_keys (hash);
CREATE INDEX api_keys_user_id_idx ON api_keys (user_id);

CREATE TABLE sign_in_links (
  hash text PRIMARY KEY,
  user_id text NOT NULL REFERENCES users ON DELETE CASCADE ON UPDATE CASCADE,
  expires_at timestamptz(3) NOT NULL,
  used_at timestamptz(3)
);
CREATE INDEX sign_in_links_user_id_idx ON sign_in_links (user_id);
