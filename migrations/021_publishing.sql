-- Set while a problem has an edit that was made in the browser and is in no files: a hash of the files that it was last
-- imported from, or '' if it was written there. An import tells by it whether those files have changed too.
ALTER TABLE problems ADD COLUMN edited_from TEXT;

-- How far a problem's latest rehearsal got, unless it ran to its end. It is written as the rehearsal goes, so that a
-- service that was killed has written it too.
CREATE TABLE unfinished_rehearsals (
  problem_id INTEGER PRIMARY KEY REFERENCES problems ON DELETE CASCADE,
  done INTEGER NOT NULL,
  total INTEGER NOT NULL,
  cause TEXT NOT NULL CHECK (cause IN ('restart', 'stopped', 'changed', 'fault'))
) STRICT;
