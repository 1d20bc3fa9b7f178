-- With those of 001, each mix of the log's filters has an index that holds its rows in order. One student's hints are
-- few enough to sift.
CREATE INDEX hints_by_problem_channel ON hints (problem_id, channel, delivered_at);
CREATE INDEX hints_by_problem_level ON hints (problem_id, level, delivered_at);
CREATE INDEX hints_by_channel_level ON hints (course_id, channel, level, delivered_at);
CREATE INDEX hints_by_problem_channel_level ON hints (problem_id, channel, level, delivered_at);

-- The overview reads one period's submissions.
CREATE INDEX submissions_by_time ON submissions (problem_id, submitted_at);

-- What a channel was called when a student last asked in it, where the platform said.
CREATE TABLE channel_names (
  course_id INTEGER NOT NULL REFERENCES courses ON DELETE CASCADE,
  channel TEXT NOT NULL,
  name TEXT NOT NULL,
  PRIMARY KEY (course_id, channel)
) STRICT, WITHOUT ROWID;

-- What lets a member of staff into the web pages: a link that is yet to be used, or the session that it began.
CREATE TABLE passes (
  -- Of the token, which is never stored.
  hash TEXT PRIMARY KEY,
  -- 'link' or 'session'.
  kind TEXT NOT NULL,
  course_id INTEGER NOT NULL REFERENCES courses ON DELETE CASCADE,
  account TEXT NOT NULL,
  role TEXT NOT NULL,
  expires_at INTEGER NOT NULL
) STRICT, WITHOUT ROWID;

-- A pass carries the role that its holder had, so it ends when that is changed, by whatever way in.
CREATE TRIGGER passes_end_with_role AFTER INSERT ON settings WHEN new.name = 'staff' BEGIN
  DELETE FROM passes WHERE course_id = new.course_id AND account = new.entry;
END;

-- A cache: what a past wrong attempt would be told today.
CREATE TABLE rehearsals (
  problem_id INTEGER NOT NULL,
  position INTEGER NOT NULL,
  -- 'fix', 'step', 'none' or 'passes'.
  outcome TEXT NOT NULL,
  seconds REAL NOT NULL,
  -- JSON: each rung's reply, and the fix.
  ladder TEXT NOT NULL,
  PRIMARY KEY (problem_id, position),
  FOREIGN KEY (problem_id, position) REFERENCES history ON DELETE CASCADE ON UPDATE CASCADE
) STRICT;

-- Any of a problem's hints may draw on any of its history, so all go when that or the tests change.
CREATE TRIGGER rehearsals_end_with_content AFTER UPDATE OF content_hash ON problems
WHEN new.content_hash != old.content_hash BEGIN
  DELETE FROM rehearsals WHERE problem_id = new.id;
END;
