-- What a student's notice last said. They get it again if data is now kept for longer, or goes to another model.
CREATE TABLE notices (
  student_id INTEGER PRIMARY KEY REFERENCES students ON DELETE CASCADE,
  retention_days INTEGER NOT NULL,
  hosted_model TEXT
) STRICT;

-- SQLite leaves stale copies of rows that it has moved between pages, and only rewriting the file removes those. There is
-- one row here from a deletion until that has been done.
CREATE TABLE pending_rewrite (
  id INTEGER PRIMARY KEY CHECK (id = 1),
  due_at INTEGER NOT NULL
) STRICT;
