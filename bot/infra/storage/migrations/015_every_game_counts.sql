-- A league is stored beside the tournaments, as a kind of its own. One that is over keeps its
-- places, so it drops no game.
ALTER TABLE tournaments ADD COLUMN kind TEXT NOT NULL DEFAULT 'tournament';
UPDATE tournaments SET kind = 'league' WHERE state GLOB '*"days":[1-7]*';
UPDATE tournaments SET state = '{"drops_worst":false,' || substr(state, 2)
    WHERE kind = 'league' AND NOT is_open;
UPDATE jobs SET kind = 'league-step'
    WHERE kind = 'tournament-step' AND key IN (SELECT id FROM tournaments WHERE kind = 'league');

ALTER TABLE attempts ADD COLUMN finished_at REAL;
UPDATE attempts SET finished_at = (
    SELECT active_at FROM tables WHERE id = table_id AND status = 'finished'
) WHERE is_over;
-- A daily deal's table is erased with the server where it began, while others still rank it.
UPDATE attempts SET finished_at = CAST(strftime('%s', deals, '+12 hours') AS REAL)
    WHERE origin = 'daily' AND total IS NOT NULL AND finished_at IS NULL;

CREATE INDEX attempts_by_table ON attempts (table_id);
CREATE INDEX attempts_by_time ON attempts (person, finished_at) WHERE person IS NOT NULL;

-- An entry is an attempt as one server ranks and lists it.
CREATE TABLE entries (
    table_id     TEXT NOT NULL,
    guild_id     INTEGER NOT NULL,
    origin       TEXT NOT NULL,
    deals        TEXT NOT NULL,
    person       INTEGER,
    channel_id   INTEGER,  -- Its readers may see the attempt. NULL means the whole server.
    counts_until REAL,     -- NULL means until the set is closed.
    opens_at     REAL,     -- The cards may be seen from then. NULL means that they are sealed.
    finished_at  REAL,
    total        INTEGER,
    alias        INTEGER,  -- This keeps a forgotten person's days of one week together.
    PRIMARY KEY (table_id, guild_id)
) WITHOUT ROWID;
INSERT OR IGNORE INTO entries
SELECT table_id, entry.guild_id, origin, deals, entry.person, NULL, closes_by, closes_by,
    finished_at, total, NULL
FROM daily_entries entry CROSS JOIN attempts
    ON (attempts.person, origin, deals) = (entry.person, 'daily', day);
INSERT OR IGNORE INTO entries
SELECT table_id, tables.guild_id, attempts.origin, deals, person,
    CASE attempts.origin WHEN 'daily' THEN NULL ELSE coalesce(
        (SELECT coalesce(nullif(parent_id, 0), channel_id) FROM challenges WHERE id = deals),
        (SELECT CAST(substr(state, instr(state, '"channel_id":') + 13) AS INTEGER) FROM tournaments
            WHERE id = substr(deals, 1, 12)),
        0
    ) END,
    CASE attempts.origin WHEN 'daily' THEN closes_by END,
    CASE WHEN NOT instr(policy, '"is_sealed":true') THEN closes_at END,
    finished_at, total, NULL
FROM attempts CROSS JOIN tables ON id = table_id
WHERE (attempts.origin != 'daily' OR person IS NOT NULL) AND NOT EXISTS (
    SELECT 1 FROM invitations
    WHERE subject = deals AND invitations.status NOT IN ('open', 'accepted', 'lapsed')
);
DROP TABLE daily_entries;
CREATE INDEX entries_by_deals ON entries (guild_id, origin, deals, total, person, alias);
CREATE INDEX entries_by_person ON entries (person, guild_id, finished_at) WHERE person IS NOT NULL;
CREATE INDEX entries_by_time ON entries (guild_id, finished_at) WHERE finished_at IS NOT NULL;

-- A week is named by its Monday. A job crowns each, those before this release too.
CREATE TABLE champions (
    person   INTEGER NOT NULL,
    guild_id INTEGER NOT NULL,
    week     TEXT NOT NULL,
    PRIMARY KEY (person, guild_id, week)
) WITHOUT ROWID;
INSERT INTO jobs (kind, key, due_at)
SELECT 'week', guild_id || ' ' || date(deals, '-6 days', 'weekday 1'), max(counts_until)
FROM entries WHERE origin = 'daily' AND guild_id != 0 GROUP BY 2;

-- Whatever the dates, a streak goes on if its next deal is finished by this time.
ALTER TABLE daily_streaks ADD COLUMN lasts_until REAL NOT NULL DEFAULT 0;
ALTER TABLE preferences ADD COLUMN streak INTEGER NOT NULL DEFAULT 0;
