-- The staff's own hints. They are no part of a problem's definition, so changing one regrades and rebuilds nothing.
CREATE TABLE notes (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  problem_id INTEGER NOT NULL REFERENCES problems ON DELETE CASCADE,
  -- 'mistake', 'test' or 'begin', and then the mistake's key, the test's id, or ''.
  kind TEXT NOT NULL,
  subject TEXT NOT NULL,
  level TEXT NOT NULL,
  text TEXT NOT NULL,
  link TEXT,
  changed_by TEXT NOT NULL,
  changed_at INTEGER NOT NULL,
  UNIQUE (problem_id, kind, subject, level)
) STRICT;

-- The replies that held a note. This is a note's only link to a student, and it goes with the reply.
CREATE TABLE shown_notes (
  hint_id INTEGER NOT NULL REFERENCES hints ON DELETE CASCADE,
  note_id INTEGER NOT NULL REFERENCES notes ON DELETE CASCADE,
  PRIMARY KEY (hint_id, note_id)
) STRICT, WITHOUT ROWID;

CREATE INDEX shown_notes_by_note ON shown_notes (note_id);

-- A course's own words for an entry of the catalogue of mistakes. NULL leaves the catalogue's.
CREATE TABLE wordings (
  course_id INTEGER NOT NULL REFERENCES courses ON DELETE CASCADE,
  cause TEXT NOT NULL,
  name TEXT,
  seen TEXT,
  question TEXT,
  idea TEXT,
  PRIMARY KEY (course_id, cause)
) STRICT, WITHOUT ROWID;

-- What a course folder may hold of a note or a wording, so that an import can tell an old copy from a new edit.
CREATE TABLE folder_versions (
  course_id INTEGER NOT NULL REFERENCES courses ON DELETE CASCADE,
  entry TEXT NOT NULL,
  -- JSON: a hash of the version that was last imported, and then of each that was exported since.
  hashes TEXT NOT NULL,
  PRIMARY KEY (course_id, entry)
) STRICT, WITHOUT ROWID;
