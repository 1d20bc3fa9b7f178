-- 1 for code that is run as it stands, with none of the repairs that a paste gets.
ALTER TABLE drafts ADD COLUMN verbatim INTEGER NOT NULL DEFAULT 0;
-- What the student is to be told of how the code was picked from their message: a reply, as JSON.
ALTER TABLE drafts ADD COLUMN notes TEXT NOT NULL DEFAULT '[]';
