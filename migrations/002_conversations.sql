-- A Discord server or a Slack workspace, and the one course that it belongs to.
CREATE TABLE servers (
  platform TEXT NOT NULL,
  server TEXT NOT NULL,
  course_id INTEGER NOT NULL REFERENCES courses ON DELETE CASCADE,
  PRIMARY KEY (platform, server)
) STRICT, WITHOUT ROWID;

-- All that staff decide. Only ever added to, so it is its own audit log: the latest row for a scope is in force.
CREATE TABLE settings (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  course_id INTEGER NOT NULL REFERENCES courses ON DELETE CASCADE,
  name TEXT NOT NULL,
  -- The scope. NULL stands for every channel, problem or student.
  channel TEXT,
  problem_id INTEGER REFERENCES problems ON DELETE CASCADE,
  student_id INTEGER REFERENCES students ON DELETE CASCADE,
  -- Tells apart the entries of a setting that is a list: a lock, a member of staff, a server.
  entry TEXT,
  -- JSON, or NULL where the setting was removed.
  value TEXT,
  changed_by TEXT NOT NULL,
  changed_at INTEGER NOT NULL
) STRICT;

CREATE INDEX settings_by_scope ON settings (course_id, name, channel, problem_id, student_id, entry);
CREATE INDEX settings_by_student ON settings (student_id) WHERE student_id IS NOT NULL;

INSERT INTO settings (course_id, name, channel, problem_id, value, changed_by, changed_at)
SELECT course_id, 'level', channel, problem_id, iif(setting = 'default', NULL, json_quote(setting)), changed_by, changed_at
FROM caps ORDER BY id;

DROP TABLE caps;

-- What staff see in place of an account's id, where the platform gives a name.
ALTER TABLE students ADD COLUMN display_name TEXT;
-- When the student was last heard from, and when they were shown the notice about their data.
ALTER TABLE students ADD COLUMN seen_at INTEGER NOT NULL DEFAULT 0;
ALTER TABLE students ADD COLUMN notified_at INTEGER;

-- A student's further accounts, as on the other platform. They share one ladder and one budget.
CREATE TABLE aliases (
  course_id INTEGER NOT NULL REFERENCES courses ON DELETE CASCADE,
  name TEXT NOT NULL,
  student_id INTEGER NOT NULL REFERENCES students ON DELETE CASCADE,
  PRIMARY KEY (course_id, name)
) STRICT, WITHOUT ROWID;

CREATE INDEX aliases_by_student ON aliases (student_id);

-- The queue. A row is written before the platform is told that its event arrived, and outlives the answer so that a
-- redelivered event is known.
CREATE TABLE requests (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  course_id INTEGER NOT NULL REFERENCES courses ON DELETE CASCADE,
  student_id INTEGER NOT NULL REFERENCES students ON DELETE CASCADE,
  channel TEXT NOT NULL,
  -- The bot that must answer, and its name for the event. An edited message has the same key and a later revision.
  source TEXT NOT NULL,
  key TEXT NOT NULL,
  revision REAL NOT NULL,
  digest TEXT NOT NULL,
  -- 'waiting', 'answered', or 'undelivered' if the student got at most an apology, and may have it tried again.
  state TEXT NOT NULL,
  -- How often work on it has begun.
  starts INTEGER NOT NULL DEFAULT 0,
  -- What it was read as, so that a second start does not hand the code in twice.
  submission_id INTEGER REFERENCES submissions ON DELETE SET NULL,
  -- JSON: what was asked, and where the answer goes. Both are emptied once it is answered.
  content TEXT,
  address TEXT,
  accepted_at INTEGER NOT NULL,
  UNIQUE (source, key, revision)
) STRICT;

CREATE INDEX requests_waiting ON requests (source) WHERE state = 'waiting';
CREATE INDEX requests_by_student ON requests (student_id);
CREATE INDEX requests_by_submission ON requests (submission_id) WHERE submission_id IS NOT NULL;

-- The request that a hint answered, which its buttons name. A request's row may go before its hint does.
ALTER TABLE hints ADD COLUMN request_id INTEGER;
-- 1 if the student found it helpful, 0 if not, NULL if they did not say.
ALTER TABLE hints ADD COLUMN helpful INTEGER;

CREATE INDEX hints_by_request ON hints (request_id) WHERE request_id IS NOT NULL;

-- Finds the analysis of an identical program. NULL on an analysis that may not be used again.
ALTER TABLE analyses ADD COLUMN cache_key TEXT;

CREATE INDEX analyses_by_key ON analyses (cache_key) WHERE cache_key IS NOT NULL;

-- A student's call for a TA, about one submission.
CREATE TABLE tickets (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  submission_id INTEGER NOT NULL UNIQUE REFERENCES submissions ON DELETE CASCADE,
  opened_at INTEGER NOT NULL,
  -- NULL until the staff channel has it.
  posted_at INTEGER,
  claimed_by TEXT,
  claimed_at INTEGER
) STRICT;
