-- Times are milliseconds since 1970, UTC. Ids that leave the database (on a button, in the log) are AUTOINCREMENT, so
-- that one is never used again after its row is erased.

CREATE TABLE courses (
  id INTEGER PRIMARY KEY,
  name TEXT NOT NULL UNIQUE
) STRICT;

INSERT INTO courses (id, name) VALUES (1, 'default');

CREATE TABLE problems (
  id INTEGER PRIMARY KEY,
  course_id INTEGER NOT NULL REFERENCES courses ON DELETE CASCADE,
  -- The problem's id with case and separators evened out.
  key TEXT NOT NULL,
  -- JSON: the little that listing and recognising a problem takes.
  listing TEXT NOT NULL,
  -- Of the files that the tests and settings were worked out from.
  source_hash TEXT NOT NULL,
  -- Of the definition and the history: what a repair index is built from.
  content_hash TEXT NOT NULL,
  -- JSON: the whole problem.
  definition TEXT NOT NULL,
  UNIQUE (course_id, key)
) STRICT;

-- Imported attempts. What students send in chat never goes here.
CREATE TABLE history (
  problem_id INTEGER NOT NULL REFERENCES problems ON DELETE CASCADE,
  position INTEGER NOT NULL,
  student TEXT,
  attempt_order REAL,
  -- NULL if it does not compile.
  mask TEXT,
  code TEXT NOT NULL,
  PRIMARY KEY (problem_id, position)
) STRICT;

CREATE INDEX history_by_student ON history (student) WHERE student IS NOT NULL;

-- A cache: any row may be deleted, and is then rebuilt from history.
CREATE TABLE repair_indexes (
  problem_id INTEGER PRIMARY KEY REFERENCES problems ON DELETE CASCADE,
  version INTEGER NOT NULL,
  content_hash TEXT NOT NULL,
  content TEXT NOT NULL
) STRICT;

-- Deleting a student's row deletes all that they sent and were told.
CREATE TABLE students (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  course_id INTEGER NOT NULL REFERENCES courses ON DELETE CASCADE,
  name TEXT NOT NULL,
  UNIQUE (course_id, name)
) STRICT;

-- What a student has sent that is not answered yet: code without a problem, the reverse, or both.
CREATE TABLE drafts (
  student_id INTEGER PRIMARY KEY REFERENCES students ON DELETE CASCADE,
  problem_id INTEGER REFERENCES problems ON DELETE SET NULL,
  code TEXT,
  -- 1 for a whole submission whose answer never arrived.
  retry INTEGER NOT NULL,
  saved_at INTEGER NOT NULL
) STRICT;

CREATE TABLE submissions (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  student_id INTEGER NOT NULL REFERENCES students ON DELETE CASCADE,
  problem_id INTEGER NOT NULL REFERENCES problems ON DELETE CASCADE,
  channel TEXT NOT NULL,
  submitted_at INTEGER NOT NULL,
  code TEXT NOT NULL
) STRICT;

CREATE INDEX submissions_by_student ON submissions (student_id, problem_id);
CREATE INDEX submissions_by_problem ON submissions (problem_id);

-- A submission with no row here was never graded.
CREATE TABLE masks (
  submission_id INTEGER PRIMARY KEY REFERENCES submissions ON DELETE CASCADE,
  -- NULL if it does not compile.
  mask TEXT
) STRICT;

CREATE TABLE analyses (
  submission_id INTEGER PRIMARY KEY REFERENCES submissions ON DELETE CASCADE,
  -- The shape of `content`, and the tests and rules that it was made under. A hint needs both to be current.
  version INTEGER NOT NULL,
  problem_hash TEXT NOT NULL,
  -- JSON: the grade, the fix and its first step.
  content TEXT NOT NULL
) STRICT;

-- Where a student stands on a problem's ladder, whatever the channel.
CREATE TABLE conversations (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  student_id INTEGER NOT NULL REFERENCES students ON DELETE CASCADE,
  problem_id INTEGER NOT NULL REFERENCES problems ON DELETE CASCADE,
  -- The latest submission that was answered, and the highest rung delivered for it. NULL before the first answer.
  submission_id INTEGER REFERENCES submissions ON DELETE CASCADE,
  level TEXT,
  climbed_at INTEGER NOT NULL DEFAULT 0,
  answered_at INTEGER NOT NULL DEFAULT 0,
  UNIQUE (student_id, problem_id)
) STRICT;

CREATE INDEX conversations_by_submission ON conversations (submission_id);

-- The steps that a student has seen as code. Apart from the log, so that trimming the log refills no budget.
CREATE TABLE reveals (
  student_id INTEGER NOT NULL REFERENCES students ON DELETE CASCADE,
  problem_id INTEGER NOT NULL REFERENCES problems ON DELETE CASCADE,
  step_hash TEXT NOT NULL,
  tokens INTEGER NOT NULL,
  PRIMARY KEY (student_id, problem_id, step_hash)
) STRICT, WITHOUT ROWID;

-- Every hint delivered. Course, student and problem are repeated here so that each filter of the log is one index.
CREATE TABLE hints (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  course_id INTEGER NOT NULL REFERENCES courses ON DELETE CASCADE,
  student_id INTEGER NOT NULL REFERENCES students ON DELETE CASCADE,
  problem_id INTEGER NOT NULL REFERENCES problems ON DELETE CASCADE,
  submission_id INTEGER NOT NULL REFERENCES submissions ON DELETE CASCADE,
  channel TEXT NOT NULL,
  level TEXT NOT NULL,
  -- 'mask' for test results sent ahead of the search, 'new' for a rung first seen, 'again' for one seen before.
  kind TEXT NOT NULL,
  delivered_at INTEGER NOT NULL,
  text TEXT NOT NULL
) STRICT;

CREATE INDEX hints_by_time ON hints (course_id, delivered_at);
CREATE INDEX hints_by_student ON hints (student_id, delivered_at);
CREATE INDEX hints_by_problem ON hints (problem_id, delivered_at);
CREATE INDEX hints_by_channel ON hints (course_id, channel, delivered_at);
CREATE INDEX hints_by_level ON hints (course_id, level, delivered_at);
CREATE INDEX hints_by_submission ON hints (submission_id);

-- Only ever added to, so it is its own audit log: the latest row for a scope is the cap in force.
CREATE TABLE caps (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  course_id INTEGER NOT NULL REFERENCES courses ON DELETE CASCADE,
  -- NULL for every channel, and for every problem.
  channel TEXT,
  problem_id INTEGER REFERENCES problems ON DELETE CASCADE,
  -- A level, 'off', or 'default' where a cap was removed.
  setting TEXT NOT NULL,
  changed_by TEXT NOT NULL,
  changed_at INTEGER NOT NULL
) STRICT;

CREATE INDEX caps_by_scope ON caps (course_id, channel, problem_id);
