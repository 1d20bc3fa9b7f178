-- What a member of staff wrote to one student. It belongs to a submission, and expires and is erased with it.
CREATE TABLE staff_messages (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  submission_id INTEGER NOT NULL REFERENCES submissions ON DELETE CASCADE,
  -- 'answer' to a call, or 'correction' of a hint.
  kind TEXT NOT NULL,
  text TEXT NOT NULL,
  sent_by TEXT NOT NULL,
  sent_at INTEGER NOT NULL,
  -- 'waiting' for a direct message, 'deferred' to the student's next reply, or 'delivered'.
  state TEXT NOT NULL DEFAULT 'waiting',
  -- How often a direct message has been begun, and when the latest try was.
  tries INTEGER NOT NULL DEFAULT 0,
  tried_at INTEGER,
  delivered_at INTEGER,
  -- The direct message that it became, in the form of `requests`, so that a reply to that reaches the staff.
  source TEXT,
  key TEXT
) STRICT;

CREATE INDEX staff_messages_by_submission ON staff_messages (submission_id);
CREATE INDEX staff_messages_waiting ON staff_messages (id) WHERE state = 'waiting';
CREATE INDEX staff_messages_by_key ON staff_messages (key) WHERE key IS NOT NULL;

ALTER TABLE tickets ADD COLUMN done_by TEXT;
ALTER TABLE tickets ADD COLUMN done_at INTEGER;

-- A claim used to be a call's last step.
UPDATE tickets SET done_by = claimed_by, done_at = claimed_at;

-- Its latest post in a staff channel: the bot, as in `requests`, and the platform's ids.
ALTER TABLE tickets ADD COLUMN post_source TEXT;
ALTER TABLE tickets ADD COLUMN post_channel TEXT;
ALTER TABLE tickets ADD COLUMN post_message TEXT;
-- Each change raises `revision`. The running service edits the post until `post_revision` has caught up.
ALTER TABLE tickets ADD COLUMN revision INTEGER NOT NULL DEFAULT 0;
ALTER TABLE tickets ADD COLUMN post_revision INTEGER NOT NULL DEFAULT 0;

CREATE INDEX tickets_stale ON tickets (id) WHERE post_source IS NOT NULL AND post_revision != revision;

-- What a student wrote with a call, or added to it.
CREATE TABLE ticket_words (
  id INTEGER PRIMARY KEY,
  ticket_id INTEGER NOT NULL REFERENCES tickets ON DELETE CASCADE,
  text TEXT NOT NULL,
  written_at INTEGER NOT NULL
) STRICT;

CREATE INDEX ticket_words_by_ticket ON ticket_words (ticket_id);

-- The earlier post of a call that was reopened, until the running service has made it say so.
CREATE TABLE replaced_posts (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  ticket_id INTEGER NOT NULL REFERENCES tickets ON DELETE CASCADE,
  source TEXT NOT NULL,
  channel TEXT NOT NULL,
  message TEXT NOT NULL
) STRICT;
