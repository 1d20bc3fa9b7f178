-- The key of a course's pseudonyms. It is made on first use.
ALTER TABLE courses ADD COLUMN secret BLOB;

-- Each name, email or id under which an imported student is known, as a keyed hash, and their pseudonym in history.
CREATE TABLE identities (
  course_id INTEGER NOT NULL REFERENCES courses ON DELETE CASCADE,
  hash TEXT NOT NULL,
  pseudonym TEXT NOT NULL,
  PRIMARY KEY (course_id, hash, pseudonym)
) STRICT, WITHOUT ROWID;

-- The keyed hashes of students who were erased. An import leaves their work out.
CREATE TABLE forgotten (
  course_id INTEGER NOT NULL REFERENCES courses ON DELETE CASCADE,
  hash TEXT NOT NULL,
  PRIMARY KEY (course_id, hash)
) STRICT, WITHOUT ROWID;

-- Finds the requests that have outlived the retention period.
CREATE INDEX requests_by_time ON requests (accepted_at);

-- A student's own erasure empties their latest rows and leaves them for an hour, since the rate limit counts them.
CREATE INDEX submissions_blank ON submissions (submitted_at) WHERE code = '';
CREATE INDEX requests_blank ON requests (accepted_at) WHERE digest = '';
