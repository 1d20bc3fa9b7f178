-- What the student wrote, where a reply answered their words. A question that got no rung is a 'refusal'.
ALTER TABLE hints ADD COLUMN question TEXT;

-- The chat messages that answered a request, and the thread that it came in, so that a reply there is about it.
CREATE TABLE request_messages (
  request_id INTEGER NOT NULL REFERENCES requests ON DELETE CASCADE,
  -- In the form of `requests.key`.
  message TEXT NOT NULL,
  PRIMARY KEY (request_id, message)
) STRICT, WITHOUT ROWID;

CREATE INDEX request_messages_by_message ON request_messages (message);

-- 0 on a notice from before questions were kept. Its student is told again.
ALTER TABLE notices ADD COLUMN covers_questions INTEGER NOT NULL DEFAULT 0;
