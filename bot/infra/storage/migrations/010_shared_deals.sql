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

-- The daily deal, challenges and leagues keep their attempts in one table.
CREATE TABLE attempts (
    attempt   INTEGER PRIMARY KEY,
    origin    TEXT NOT NULL,
    deals     TEXT NOT NULL,
    guild_id  INTEGER NOT NULL,
    person    INTEGER,
    table_id  TEXT NOT NULL,
    closes_by REAL NOT NULL,
    is_over   INTEGER NOT NULL DEFAULT 0,
    total     INTEGER
);
CREATE UNIQUE INDEX one_attempt_a_person ON attempts (person, origin, deals);
CREATE INDEX attempts_by_deals ON attempts (origin, deals);
INSERT INTO attempts (origin, deals, guild_id, person, table_id, closes_by, is_over, total)
SELECT 'daily', day, 0, person, table_id, strftime('%s', day, '+36 hours'), total IS NOT NULL, total
FROM daily_attempts;

CREATE TABLE daily_streaks (
    person INTEGER NOT NULL,
    day    TEXT NOT NULL,
    streak INTEGER NOT NULL,
    PRIMARY KEY (person, day)
) WITHOUT ROWID;
INSERT INTO daily_streaks SELECT person, day, streak FROM daily_attempts WHERE total IS NOT NULL;
DROP TABLE daily_attempts;

CREATE TABLE challenges (
    id          TEXT PRIMARY KEY,
    guild_id    INTEGER NOT NULL,
    channel_id  INTEGER NOT NULL,
    parent_id   INTEGER NOT NULL,
    chat        BLOB,
    follows     TEXT UNIQUE,
    pings_guest INTEGER NOT NULL,
    days        INTEGER NOT NULL,
    language    TEXT NOT NULL,
    opened_at   REAL NOT NULL,
    closes_at   REAL NOT NULL,
    last_outage INTEGER NOT NULL,
    hold        TEXT,
    has_bot     INTEGER NOT NULL,
    is_closed   INTEGER NOT NULL
);
CREATE INDEX open_challenges ON challenges (guild_id) WHERE NOT is_closed;
CREATE INDEX challenges_by_chat ON challenges (chat) WHERE chat IS NOT NULL;
-- Number 0 is whoever made the challenge, and number 1 the other person in a duel.
CREATE TABLE challengers (
    challenge_id TEXT NOT NULL REFERENCES challenges ON DELETE CASCADE,
    number       INTEGER NOT NULL,
    person       INTEGER,
    PRIMARY KEY (challenge_id, number)
) WITHOUT ROWID;
CREATE INDEX challengers_by_person ON challengers (person) WHERE person IS NOT NULL;

-- A tournament's organiser is told if its start is missed.
ALTER TABLE tournaments ADD COLUMN person INTEGER;
CREATE INDEX tournaments_by_organiser ON tournaments (person) WHERE person IS NOT NULL;
