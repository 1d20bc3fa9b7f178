-- The whole history that a problem is to have, while some of it is yet to be graded. Once all is, it takes the place of
-- the problem's rows in `history`. Until then those are a part of it, so `history` never holds an ungraded attempt.
CREATE TABLE pending_history (
  problem_id INTEGER NOT NULL REFERENCES problems ON DELETE CASCADE,
  position INTEGER NOT NULL,
  student TEXT,
  attempt_order REAL,
  source TEXT,
  -- 1 once `mask` holds. It is then NULL if the program does not compile.
  graded INTEGER NOT NULL,
  mask TEXT,
  code TEXT NOT NULL,
  PRIMARY KEY (problem_id, position)
) STRICT;

-- Every attempt that has been imported, graded or not, once.
CREATE VIEW imported_history AS
  SELECT problem_id, position, student, attempt_order, source, code FROM pending_history
  UNION ALL
  SELECT problem_id, position, student, attempt_order, source, code FROM history
  WHERE NOT EXISTS (SELECT 1 FROM pending_history WHERE pending_history.problem_id = history.problem_id);
