-- A submission is a list of files. `code` is the text of the first, which is the one that is diagnosed. The defaults make
-- each earlier submission one file with no name.
ALTER TABLE submissions ADD COLUMN file_name TEXT NOT NULL DEFAULT '';
-- JSON: the name and text of each further file.
ALTER TABLE submissions ADD COLUMN other_files TEXT NOT NULL DEFAULT '[]';

ALTER TABLE drafts ADD COLUMN file_name TEXT NOT NULL DEFAULT '';
ALTER TABLE drafts ADD COLUMN other_files TEXT NOT NULL DEFAULT '[]';
