-- A problem's tests as they once stood, so that masks from before and after a change can be compared test by test.
CREATE TABLE suites (
  id INTEGER PRIMARY KEY,
  problem_id INTEGER NOT NULL REFERENCES problems ON DELETE CASCADE,
  -- As in `analyses`.
  problem_hash TEXT NOT NULL,
  -- JSON: a hash of each test, in order. NULL if they were not recorded.
  tests TEXT,
  UNIQUE (problem_id, problem_hash)
) STRICT;

INSERT INTO suites (problem_id, problem_hash)
SELECT DISTINCT problem_id, problem_hash FROM analyses JOIN submissions ON id = submission_id;

-- The suite that the mask is of, and what the search came to: 'fix', 'step', 'rewrite', 'none', 'passes' or 'language'.
-- They are kept here because an analysis is deleted when anyone whose work it may draw on is erased. NULL if not known.
ALTER TABLE masks ADD COLUMN suite_id INTEGER;
ALTER TABLE masks ADD COLUMN outcome TEXT;

UPDATE masks SET
  suite_id = suites.id,
  outcome = CASE
    WHEN instr(mask, '0') = 0 THEN 'passes'
    WHEN NOT json_valid(content) THEN NULL
    WHEN content ->> '$.writtenIn' IS NOT NULL THEN 'language'
    WHEN json_type(content, '$.repair') = 'null' THEN 'none'
    WHEN content ->> '$.repair.rewrite' OR json_array_length(content, '$.repair.step.changes') = 0 THEN 'rewrite'
    WHEN json_type(content, '$.repair.fix') = 'null' THEN 'step'
    ELSE 'fix'
  END
FROM analyses JOIN submissions ON submissions.id = analyses.submission_id JOIN suites USING (problem_id, problem_hash)
WHERE analyses.submission_id = masks.submission_id;

-- Where the analysis has gone, the replies still say whether there was no hint to give.
UPDATE masks SET outcome = (
  SELECT max(CASE
    WHEN instr(text, 'I found no small change that makes this pass.') THEN 'rewrite'
    WHEN instr(text, 'found none that I could check') OR instr(text, 'too little time to look for a fix') THEN 'none'
  END)
  FROM hints WHERE hints.submission_id = masks.submission_id)
WHERE outcome IS NULL;

UPDATE rehearsals SET outcome = 'rewrite', ladder = json_set(ladder, '$.outcome', 'rewrite')
WHERE instr(ladder ->> '$.rungs[1].reply[0].parts[0]', 'I found no small change that makes this pass.');

-- The log also holds refusals: replies to a program that show no rung. SQLite cannot make a column optional in place.
CREATE TABLE new_hints (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  course_id INTEGER NOT NULL REFERENCES courses ON DELETE CASCADE,
  student_id INTEGER NOT NULL REFERENCES students ON DELETE CASCADE,
  -- A refusal has no level, and may have come before the problem was known or the program was taken in.
  problem_id INTEGER REFERENCES problems ON DELETE CASCADE,
  submission_id INTEGER REFERENCES submissions ON DELETE CASCADE,
  channel TEXT NOT NULL,
  level TEXT,
  -- 'mask' for test results sent ahead of the search, 'new' for a rung first seen, 'again' for one seen before, or 'refusal'.
  kind TEXT NOT NULL,
  delivered_at INTEGER NOT NULL,
  text TEXT NOT NULL,
  request_id INTEGER,
  helpful INTEGER,
  -- The program that was refused, where it has no submission.
  code TEXT,
  CHECK (kind = 'refusal' OR (problem_id IS NOT NULL AND submission_id IS NOT NULL AND level IS NOT NULL))
) STRICT;

INSERT INTO sqlite_sequence SELECT 'new_hints', seq FROM sqlite_sequence WHERE name = 'hints';
INSERT INTO new_hints
SELECT id, course_id, student_id, problem_id, submission_id, channel, level, kind, delivered_at, text, request_id, helpful, NULL
FROM hints;
DROP TABLE hints;
ALTER TABLE new_hints RENAME TO hints;

CREATE INDEX hints_by_time ON hints (course_id, delivered_at);
CREATE INDEX hints_by_student ON hints (student_id, delivered_at);
CREATE INDEX hints_by_problem ON hints (problem_id, delivered_at);
CREATE INDEX hints_by_channel ON hints (course_id, channel, delivered_at);
CREATE INDEX hints_by_level ON hints (course_id, level, delivered_at);
CREATE INDEX hints_by_problem_channel ON hints (problem_id, channel, delivered_at);
CREATE INDEX hints_by_problem_level ON hints (problem_id, level, delivered_at);
CREATE INDEX hints_by_channel_level ON hints (course_id, channel, level, delivered_at);
CREATE INDEX hints_by_problem_channel_level ON hints (problem_id, channel, level, delivered_at);
CREATE INDEX hints_by_submission ON hints (submission_id);
CREATE INDEX hints_by_request ON hints (request_id) WHERE request_id IS NOT NULL;

-- A hint expires with its submission. A refusal that has none expires with its request.
CREATE TRIGGER refusals_end_with_request AFTER DELETE ON requests BEGIN
  -- The plus keeps SQLite from going through every refusal, by the index of submissions.
  DELETE FROM hints WHERE request_id = old.id AND +submission_id IS NULL;
END;
