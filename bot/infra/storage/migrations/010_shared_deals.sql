-- Every public post that belongs to no table is recorded in one place.
ALTER TABLE announcements RENAME TO old_announcements;
CREATE TABLE announcements (
    guild_id   INTEGER NOT NULL,
    subject    TEXT NOT NULL,
    name       TEXT NOT NULL,
    edition    TEXT,
    message_id INTEGER,
    tries      INTEGER NOT NULL DEFAULT 0,
    at         REAL NOT NULL DEFAULT (strftime('%s', 'now')),
    PRIMARY KEY (guild_id, subject, name)
) WITHOUT ROWID;
CREATE INDEX announcements_by_message ON announcements (message_id);
CREATE INDEX announcements_by_time ON announcements (at);

INSERT INTO announcements (guild_id, subject, name, edition)
SELECT guild_id, 'news', kind, period FROM old_announcements;
DROP TABLE old_announcements;

-- SQLite may lack its JSON functions, so a field is read as the number that follows its name.
-- Quotes in a tournament's own name are escaped, and so match nothing. A null is read as 0.
WITH fields (name, field) AS (VALUES ('standings', '"message_id":'), ('call', '"call_id":'))
INSERT INTO announcements (guild_id, subject, name, edition, message_id)
SELECT guild_id, id, name, '', message_id FROM (
    SELECT guild_id, id, name,
        CAST(substr(state, instr(state, field) + length(field), 20) AS INTEGER) AS message_id
    FROM tournaments, fields WHERE instr(state, field)
) WHERE message_id;
INSERT INTO announcements (guild_id, subject, name, edition)
SELECT guild_id, id, 'end', '' FROM tournaments WHERE instr(state, '"is_end_told":true');
