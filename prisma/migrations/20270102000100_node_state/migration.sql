ALTER TABLE nodes ADD COLUMN worker_id text, ADD COLUMN draining boolean NOT NULL DEFAULT false;
