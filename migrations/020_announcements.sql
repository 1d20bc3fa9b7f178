-- The digests and alerts that staff have had, so that a restart repeats none. No row is about a student.
CREATE TABLE announcements (
  course_id INTEGER NOT NULL REFERENCES courses ON DELETE CASCADE,
  kind TEXT NOT NULL CHECK (kind IN ('digest', 'alert')),
  -- A digest's date, or an alert's problem and group.
  subject TEXT NOT NULL,
  sent_at INTEGER NOT NULL,
  PRIMARY KEY (course_id, kind, subject)
) STRICT;
