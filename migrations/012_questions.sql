-- What the student wrote, where a reply answered their words. A question that got no rung is a 'refusal'.
ALTER TABLE hints ADD COLUMN question TEXT;

-- The chat messages that a bot posted in answer to a request, so that a reply to one is known to be about it.
CREATE TABLE posted_answers (
  request_id INTEGER NOT NULL REFERENCES requests ON DELETE CASCADE,
  -- In the form of `requests.key`.
  message TEXT NOT NULL,
  PRIMARY KEY (request_id, message)
) STRICT, WITHOUT ROWID;

CREATE INDEX posted_answers_by_message ON posted_answers (message);

-- 0 on a notice from before questions were kept. Its student is told again.
ALTER TABLE notices ADD COLUMN covers_questions INTEGER NOT NULL DEFAULT 0;
