-- The format of the problem's files, for an attempt that came with them: their next import replaces it. 'added' for one
-- from a source of history alone, which stays. NULL on a row that has not been pseudonymised yet.
ALTER TABLE history ADD COLUMN source TEXT;
