-- 'problem' for an attempt that came with its problem's own files, which the next import of those files replaces.
-- 'added' for one from a source of history alone, which stays. NULL on a row that has not been pseudonymised yet.
ALTER TABLE history ADD COLUMN source TEXT;
