-- What the overview reads. A term's hints and submissions are too wide and too scattered to read in a second, so the little
-- that is counted lies in indexes and in `graded`. Only the triggers below write `graded` and `hints.is_general`.

-- Praise for a program that passes, or advice on how to look where nothing was found. Neither counts as a hint shown.
ALTER TABLE hints ADD COLUMN is_general INTEGER NOT NULL DEFAULT 0;

CREATE VIEW general_hints AS
SELECT id, submission_id FROM hints JOIN masks USING (submission_id)
WHERE instr(mask, '0') = 0 OR (outcome = 'none' AND level != 'tests');

-- A row for each mask, with one student's submissions to one problem side by side.
CREATE TABLE graded (
  problem_id INTEGER NOT NULL,
  student_id INTEGER NOT NULL,
  submission_id INTEGER NOT NULL UNIQUE REFERENCES submissions ON DELETE CASCADE,
  submitted_at INTEGER NOT NULL,
  mask TEXT,
  suite_id INTEGER,
  outcome TEXT,
  -- The highest rung shown for it, from 0 for `tests`. NULL if none was.
  height INTEGER,
  -- Their first submission to the problem that has this very text, which is mostly this one.
  text_id INTEGER NOT NULL,
  -- Seven items of a JSON list, since SQLite takes several times as long to hand over the columns one by one.
  packed TEXT GENERATED ALWAYS AS (
    trim(json_array(submission_id, submitted_at, mask, suite_id, outcome, height, text_id), '[]')) STORED,
  PRIMARY KEY (problem_id, student_id, submission_id)
) STRICT, WITHOUT ROWID;

-- What `graded` must hold.
CREATE VIEW graded_source AS
SELECT problem_id, student_id, submission_id, submitted_at, mask, suite_id, outcome,
  (SELECT max(iif(outcome = 'none', 0, CASE level WHEN 'tests' THEN 0 WHEN 'location' THEN 1 WHEN 'operation' THEN 2 WHEN 'code' THEN 3 END))
   FROM hints WHERE hints.submission_id = sent.id AND level IS NOT NULL) AS height,
  coalesce((SELECT min(earlier.id) FROM submissions AS earlier INDEXED BY submissions_by_student
    WHERE earlier.student_id = sent.student_id AND earlier.problem_id = sent.problem_id AND earlier.id < sent.id
      AND earlier.code = sent.code AND earlier.other_files = sent.other_files), sent.id) AS text_id
FROM submissions AS sent JOIN masks ON submission_id = sent.id;

INSERT INTO graded SELECT * FROM graded_source ORDER BY problem_id, student_id, submission_id;
UPDATE hints SET is_general = 1 WHERE id IN (SELECT id FROM general_hints);

CREATE INDEX hints_shown ON hints (course_id, level, delivered_at, problem_id) WHERE kind = 'new' AND is_general = 0;
CREATE INDEX hints_rated ON hints (course_id, level, delivered_at, problem_id, kind, helpful) WHERE helpful IS NOT NULL;
CREATE INDEX submissions_by_thread ON submissions (problem_id, student_id, submitted_at);

-- SQLite has no procedures. Inserting a submission's id into one of these two views works its rows out again.

CREATE VIEW refresh_hints (submission_id) AS SELECT NULL WHERE 0;
CREATE TRIGGER refresh_hints INSTEAD OF INSERT ON refresh_hints BEGIN
  UPDATE hints SET is_general = NOT is_general
  WHERE submission_id = new.submission_id AND is_general != EXISTS (SELECT 1 FROM general_hints WHERE id = hints.id);
  UPDATE graded SET height = (SELECT height FROM graded_source WHERE submission_id = new.submission_id)
  WHERE submission_id = new.submission_id;
END;

CREATE VIEW refresh_graded (submission_id) AS SELECT NULL WHERE 0;
CREATE TRIGGER refresh_graded INSTEAD OF INSERT ON refresh_graded BEGIN
  DELETE FROM graded WHERE submission_id = new.submission_id;
  INSERT INTO graded SELECT * FROM graded_source WHERE submission_id = new.submission_id;
  INSERT INTO refresh_hints VALUES (new.submission_id);
END;

CREATE TRIGGER mask_inserted AFTER INSERT ON masks BEGIN
  INSERT INTO refresh_graded VALUES (new.submission_id);
END;
CREATE TRIGGER mask_updated AFTER UPDATE OF mask, suite_id, outcome ON masks BEGIN
  INSERT INTO refresh_graded VALUES (new.submission_id);
END;
CREATE TRIGGER mask_deleted AFTER DELETE ON masks BEGIN
  INSERT INTO refresh_graded VALUES (old.submission_id);
END;

CREATE TRIGGER hint_inserted AFTER INSERT ON hints BEGIN
  INSERT INTO refresh_hints VALUES (new.submission_id);
END;
CREATE TRIGGER hint_updated AFTER UPDATE OF submission_id, level ON hints BEGIN
  INSERT INTO refresh_hints VALUES (old.submission_id), (new.submission_id);
END;
CREATE TRIGGER hint_deleted AFTER DELETE ON hints BEGIN
  INSERT INTO refresh_hints VALUES (old.submission_id);
END;

-- As when two accounts are made one student. It may have been the first with its text, or be so now.
CREATE TRIGGER submission_updated AFTER UPDATE OF student_id, problem_id, submitted_at, code, other_files ON submissions BEGIN
  INSERT INTO refresh_graded VALUES (new.id);
  INSERT INTO refresh_graded SELECT submission_id FROM graded
  WHERE problem_id = old.problem_id AND student_id = old.student_id AND text_id = old.id;
  INSERT INTO refresh_graded SELECT id FROM graded CROSS JOIN submissions ON id = submission_id
  WHERE graded.problem_id = new.problem_id AND graded.student_id = new.student_id AND id > new.id AND code = new.code;
END;
CREATE TRIGGER submission_deleted AFTER DELETE ON submissions BEGIN
  INSERT INTO refresh_graded SELECT submission_id FROM graded
  WHERE problem_id = old.problem_id AND student_id = old.student_id AND text_id = old.id;
END;
