-- The table was opened where the bot is no member.
ALTER TABLE tables ADD COLUMN is_guest INTEGER NOT NULL DEFAULT 0;

ALTER TABLE boards ADD COLUMN delivery TEXT NOT NULL DEFAULT 'absent';
ALTER TABLE boards ADD COLUMN ping_delivery TEXT NOT NULL DEFAULT 'absent';
-- A JSON list of the ids of messages that are still to be deleted.
ALTER TABLE boards ADD COLUMN leftovers TEXT NOT NULL DEFAULT '[]';
ALTER TABLE boards ADD COLUMN is_advised INTEGER NOT NULL DEFAULT 0;
UPDATE boards SET
    delivery = CASE WHEN message_id IS NULL THEN 'posting' ELSE 'shown' END,
    ping_delivery = CASE WHEN ping_id = -1 THEN 'posting' WHEN ping_id THEN 'shown' ELSE 'absent' END,
    ping_id = nullif(ping_id, -1);

ALTER TABLE panels ADD COLUMN is_original INTEGER NOT NULL DEFAULT 0;
ALTER TABLE panels ADD COLUMN note TEXT;
ALTER TABLE panels ADD COLUMN note_position TEXT;

-- For each public message that came through an interaction, the token that can change it.
CREATE TABLE tokens (
    table_id    TEXT NOT NULL,
    message_id  INTEGER NOT NULL,
    token       TEXT NOT NULL,
    expires_at  REAL NOT NULL,
    is_original INTEGER NOT NULL,
    PRIMARY KEY (table_id, message_id)
) WITHOUT ROWID;
