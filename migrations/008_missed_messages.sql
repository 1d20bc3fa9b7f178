-- Discord does not repeat what it sent while a bot was away, so the bot reads that back. This is the id of the latest
-- message that each bot has taken. It is not worked out from `requests`, or erasing a student would have their last
-- messages read again.
CREATE TABLE last_messages (
  source TEXT PRIMARY KEY,
  message INTEGER NOT NULL
) STRICT;

-- The direct message channel in which a request was answered. Discord gives a bot no list of these.
CREATE TABLE direct_channels (
  request_id INTEGER PRIMARY KEY REFERENCES requests ON DELETE CASCADE,
  channel TEXT NOT NULL
) STRICT;
