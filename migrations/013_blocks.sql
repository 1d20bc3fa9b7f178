-- JSON: the code blocks of a paste, for a problem that takes them as several files, with what the student is then told.
ALTER TABLE drafts ADD COLUMN blocks TEXT;
