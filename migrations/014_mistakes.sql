-- The mistake under which a submission is grouped. NULL if it has none, or none was named.
ALTER TABLE masks ADD COLUMN mistake TEXT;
