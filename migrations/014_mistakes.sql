-- The mistake under which a submission is grouped. NULL if it has none, or its diagnosis was gone before this column came.
ALTER TABLE masks ADD COLUMN mistake TEXT;

-- The class view reads a period's submissions from this alone, since their rows are long with code.
CREATE INDEX submissions_of_class ON submissions (problem_id, submitted_at, student_id);
DROP INDEX submissions_by_time;

-- The few replies that show where staff are needed.
CREATE INDEX hints_unhelpful ON hints (problem_id, delivered_at) WHERE helpful = 0;
CREATE INDEX hints_with_question ON hints (problem_id, delivered_at) WHERE question IS NOT NULL;
