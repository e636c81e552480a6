-- These columns take the names of the fields that they store.
ALTER TABLE seats RENAME COLUMN mark TO penalty;
ALTER TABLE moves RENAME COLUMN maker TO source;
ALTER TABLE notices RENAME COLUMN news TO kind;

-- A panel shows a round's scores until its player goes on. Those already posted count as read.
ALTER TABLE seats ADD COLUMN rounds_read INTEGER NOT NULL DEFAULT 0;
ALTER TABLE seats ADD COLUMN drew_unasked INTEGER NOT NULL DEFAULT 0;
UPDATE seats
    SET rounds_read = (SELECT coalesce(max(round), 0) FROM deals WHERE table_id = seats.table_id)
    WHERE table_id IN (SELECT id FROM tables WHERE closed_at IS NULL);

-- A game's start, standings and end become notices, if they have yet to be posted.
CREATE TEMP VIEW owed AS
    SELECT id, status, surface, posts_sent, posts_due - posts_sent AS unsent,
        (SELECT count(*) FROM notices WHERE notices.table_id = id) AS number
    FROM boards CROSS JOIN tables ON id = table_id WHERE posts_sent < posts_due;
INSERT INTO notices (table_id, number, kind)
    SELECT id, number, 'started' FROM owed WHERE status = 'playing' AND posts_sent = 0;
INSERT INTO notices (table_id, number, kind)
    SELECT id, number, 'standings' FROM owed
    WHERE status = 'finished' AND surface != 'panels' AND unsent > 1;
INSERT INTO notices (table_id, number, kind)
    SELECT id, number, 'finished' FROM owed WHERE status = 'finished';
DROP VIEW owed;
ALTER TABLE tables RENAME COLUMN posts_due TO notices_due;
UPDATE tables SET notices_due = (SELECT count(*) FROM notices WHERE table_id = id)
    WHERE id IN (SELECT table_id FROM boards);

CREATE TABLE new_boards (
    table_id      TEXT PRIMARY KEY REFERENCES tables ON DELETE CASCADE,
    delivery      TEXT NOT NULL DEFAULT 'absent',
    message_id    INTEGER,
    generation    INTEGER NOT NULL DEFAULT 0,
    revision      INTEGER NOT NULL DEFAULT -1,
    notices_sent  INTEGER NOT NULL DEFAULT 0,
    offers        TEXT NOT NULL DEFAULT '{}',
    ping_delivery TEXT NOT NULL DEFAULT 'absent',
    ping_id       INTEGER,
    ping_move     INTEGER NOT NULL DEFAULT -1,
    ping_clock    INTEGER NOT NULL DEFAULT -1,
    ping_level    INTEGER NOT NULL DEFAULT 0,
    told_revision INTEGER NOT NULL DEFAULT 0,
    to_delete     TEXT NOT NULL DEFAULT '[]',
    is_warned     INTEGER NOT NULL DEFAULT 0
) WITHOUT ROWID;
INSERT INTO new_boards
    SELECT table_id, delivery, message_id, generation, revision, notices_sent, offers,
        ping_delivery, ping_id, ping_move, ping_clock, ping_level, told_revision, leftovers,
        is_advised
    FROM boards;
DROP TABLE boards;
ALTER TABLE new_boards RENAME TO boards;
