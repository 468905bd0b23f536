CREATE TABLE app_assets (
  installation_id uuid PRIMARY KEY REFERENCES installations (id) ON DELETE CASCADE ON UPDATE CASCADE,
  content text NOT NULL
);
