-- What a submission's hint points at, in hashes. It outlasts the analysis, so that staff can see who got a vetoed change.
CREATE TABLE hint_keys (
  submission_id INTEGER PRIMARY KEY REFERENCES submissions ON DELETE CASCADE,
  -- JSON: a hash for each part of the change, or one for a place.
  key TEXT NOT NULL,
  -- As in `reveals`. NULL for a hint with no step.
  step_hash TEXT
) STRICT;

-- Changes that staff have marked as wrong. A row holds nothing of a student's, and so outlives their erasure.
CREATE TABLE vetoes (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  problem_id INTEGER NOT NULL REFERENCES problems ON DELETE CASCADE,
  -- As in `hint_keys`.
  key TEXT NOT NULL,
  -- What Rung took the mistake for, as in `masks`.
  mistake TEXT,
  -- The hint that was marked, while it is kept.
  hint_id INTEGER REFERENCES hints ON DELETE SET NULL,
  made_by TEXT NOT NULL,
  made_at INTEGER NOT NULL,
  undone_by TEXT,
  undone_at INTEGER,
  UNIQUE (problem_id, key)
) STRICT;

CREATE INDEX vetoes_by_hint ON vetoes (hint_id);

CREATE TABLE corrections (
  message_id INTEGER NOT NULL REFERENCES staff_messages ON DELETE CASCADE,
  veto_id INTEGER NOT NULL REFERENCES vetoes ON DELETE CASCADE,
  PRIMARY KEY (message_id, veto_id)
) STRICT;

CREATE INDEX corrections_by_veto ON corrections (veto_id);

-- The key of the fix, or NULL with none.
ALTER TABLE rehearsals ADD COLUMN fix_key TEXT;
-- 1 if the problem had a veto when this was run.
ALTER TABLE rehearsals ADD COLUMN under_veto INTEGER NOT NULL DEFAULT 0;
