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
  delivered_at INTEGER
) STRICT;

CREATE INDEX staff_messages_by_submission ON staff_messages (submission_id);
CREATE INDEX staff_messages_undelivered ON staff_messages (state) WHERE state != 'delivered';

ALTER TABLE tickets ADD COLUMN done_by TEXT;
ALTER TABLE tickets ADD COLUMN done_at INTEGER;

-- A claim used to be a call's last step.
UPDATE tickets SET done_by = claimed_by, done_at = claimed_at;

-- Each time that a student called about a submission. Calling again after an answer reopens its ticket.
CREATE TABLE ticket_asks (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  ticket_id INTEGER NOT NULL REFERENCES tickets ON DELETE CASCADE,
  asked_at INTEGER NOT NULL,
  -- What they wrote, if they did more than press the button.
  words TEXT,
  -- Its post in a staff channel: the bot, as in `requests`, and the platform's ids. NULL for a call on the web pages alone.
  source TEXT,
  channel TEXT,
  message TEXT,
  -- 1 while the post does not show the call's present state.
  stale INTEGER NOT NULL DEFAULT 0
) STRICT;

CREATE INDEX ticket_asks_by_ticket ON ticket_asks (ticket_id);
CREATE INDEX ticket_asks_stale ON ticket_asks (source) WHERE stale;

CREATE TRIGGER posts_go_stale AFTER UPDATE OF claimed_by, done_at ON tickets BEGIN
  UPDATE ticket_asks SET stale = 1
  WHERE id = (SELECT max(id) FROM ticket_asks WHERE ticket_id = new.id) AND source IS NOT NULL;
END;
