-- Each shard had a clock of its own. All times move to that of the most delayed one, and the bot's
-- next start dates its outage from there.
CREATE TABLE latest AS SELECT coalesce(max(clock_offset), 0) AS offset_ FROM tables
    WHERE closed_at IS NULL;
UPDATE tables SET clock_offset = (SELECT offset_ FROM latest) - clock_offset
    WHERE closed_at IS NULL;
UPDATE tables SET
    active_at = active_at + clock_offset,
    deadline = deadline + clock_offset,
    remind_at = remind_at + clock_offset,
    waiting_since = waiting_since + clock_offset,
    wake_at = wake_at + clock_offset
    WHERE closed_at IS NULL;

ALTER TABLE uptime RENAME TO old;
CREATE TABLE uptime (
    id           INTEGER PRIMARY KEY CHECK (id = 1),
    served_until REAL NOT NULL
);
INSERT INTO uptime SELECT 1, max(time) FROM (
    SELECT min(served) + (SELECT offset_ FROM latest) AS time FROM old
    UNION ALL SELECT max(active_at) FROM tables WHERE closed_at IS NULL
) WHERE time IS NOT NULL GROUP BY 'all';
DROP TABLE old;
DROP TABLE latest;

CREATE TABLE outages (
    number  INTEGER PRIMARY KEY,
    shard   INTEGER NOT NULL,
    shards  INTEGER NOT NULL,
    began   REAL NOT NULL,
    ended   REAL NOT NULL,
    is_long INTEGER NOT NULL
);

-- This is set only for a server that has added the commands without the bot user.
ALTER TABLE guilds ADD COLUMN visited_at REAL;
UPDATE guilds SET visited_at = (
    SELECT CASE WHEN is_guest THEN active_at END FROM tables
    WHERE guild_id = guilds.id AND NOT is_private ORDER BY active_at DESC LIMIT 1
) WHERE id != 0;

-- All that stays of a forgotten person: a keyed hash for each thing that they may not do again.
CREATE TABLE bars (
    hash          BLOB PRIMARY KEY,
    until         REAL,
    tournament_id TEXT REFERENCES tournaments ON DELETE CASCADE
) WITHOUT ROWID;

CREATE TABLE new_tables (
    id             TEXT PRIMARY KEY,
    surface        TEXT NOT NULL,
    guild_id       INTEGER NOT NULL,
    channel_id     INTEGER NOT NULL,
    parent_id      INTEGER NOT NULL,
    origin         TEXT NOT NULL,
    origin_id      TEXT NOT NULL,
    options        TEXT NOT NULL,
    par            INTEGER,
    seed           TEXT,
    closes_at      REAL,
    status         TEXT NOT NULL,
    revision       INTEGER NOT NULL,
    active_at      REAL NOT NULL,
    terms          TEXT,
    hold           TEXT,
    offer          TEXT,
    last_outage    INTEGER NOT NULL DEFAULT 0,
    plays_on       INTEGER NOT NULL,
    ending         TEXT,
    rounds_played  INTEGER NOT NULL,
    turn_number    INTEGER NOT NULL,
    clock_revision INTEGER NOT NULL DEFAULT 0,
    deadline       REAL,
    remind_at      REAL,
    reminders      INTEGER NOT NULL,
    timed_out      INTEGER NOT NULL,
    waiting_since  REAL,
    is_idle        INTEGER NOT NULL,
    wake_at        REAL,
    posts_due      INTEGER NOT NULL,
    closed_at      REAL
) WITHOUT ROWID;
INSERT INTO new_tables SELECT
    id,
    CASE WHEN is_private THEN 'panels' WHEN guild_id != 0 THEN 'server'
        WHEN is_guest THEN 'chat' ELSE 'direct' END,
    guild_id,
    CASE WHEN is_private THEN 0 ELSE channel_id END,
    -- SQLite may lack JSON functions, and a tournament's channel comes before any text of users.
    coalesce((
        SELECT CAST(substr(state, instr(state, '"channel_id":') + 13) AS INTEGER)
        FROM tournaments WHERE tournaments.id = origin_id
    ), 0),
    origin, origin_id, options, par, seed,
    CASE origin WHEN 'daily' THEN strftime('%s', origin_id, '+36 hours') END,
    status, revision, active_at, terms, NULL, NULL, 0, plays_on, ending, rounds_played,
    turn_number, 0, deadline, remind_at, reminders, timed_out, waiting_since, is_idle,
    wake_at, posts_due, closed_at
    FROM tables;
DROP TABLE tables;
ALTER TABLE new_tables RENAME TO tables;
CREATE INDEX open_tables ON tables (id) WHERE closed_at IS NULL;
CREATE UNIQUE INDEX one_open_table_a_channel ON tables (channel_id)
    WHERE closed_at IS NULL AND channel_id != 0;
CREATE INDEX tables_by_guild ON tables (guild_id, closed_at);
CREATE INDEX finished_tables ON tables (channel_id, closed_at) WHERE status = 'finished';
CREATE INDEX tables_by_chat ON tables (channel_id) WHERE channel_id < 0;
CREATE INDEX tables_by_parent_chat ON tables (parent_id) WHERE parent_id < 0;

ALTER TABLE seats RENAME COLUMN has_moved TO own_moves;
ALTER TABLE seats ADD COLUMN quiet_moves INTEGER NOT NULL DEFAULT 0;
ALTER TABLE seats ADD COLUMN is_back INTEGER NOT NULL DEFAULT 0;
ALTER TABLE seats ADD COLUMN seen_at REAL;
ALTER TABLE seats ADD COLUMN agrees INTEGER NOT NULL DEFAULT 0;
ALTER TABLE seats ADD COLUMN offers_made INTEGER NOT NULL DEFAULT 0;
UPDATE seats SET own_moves = (
    SELECT count(*) FROM moves
    WHERE moves.table_id = seats.table_id AND moves.seat = seats.seat AND maker = 'person'
) WHERE is_open;

-- Every rated game gives each of its people a rating, even one that it leaves unchanged, so that
-- the leaderboard, the statistics and the export count the same games.
CREATE TABLE unchanged AS
    SELECT table_id, seat, person, results.guild_id, finished_at, name_number
    FROM results JOIN seats USING (table_id, seat, person)
    WHERE rating IS NULL AND rating_change IS NOT NULL;
INSERT OR IGNORE INTO ratings SELECT person, guild_id, 25, 25 / 3.0, 1000, 0 FROM unchanged;
INSERT OR IGNORE INTO nicknames SELECT person, unchanged.guild_id, name
    FROM unchanged JOIN names USING (person, name_number) ORDER BY finished_at DESC;
UPDATE results SET rating = coalesce((
    SELECT rating FROM results AS earlier
    WHERE person = results.person AND guild_id = results.guild_id AND rating IS NOT NULL
    AND finished_at < results.finished_at ORDER BY finished_at DESC LIMIT 1
), 1000) WHERE (table_id, seat) IN (SELECT table_id, seat FROM unchanged);
DROP TABLE unchanged;

UPDATE notices SET news = 'timed-out' WHERE news = 'handed-over';

-- A game in which everyone had timed out was waiting for them. Now it is on hold, and they have
-- their seats back.
UPDATE tables SET
    hold = '{"reason":"quiet","since":' || active_at || '}',
    revision = revision + 1, timed_out = 0, deadline = NULL, remind_at = NULL, waiting_since = NULL
    WHERE status = 'playing' AND ending IS NULL AND NOT EXISTS (
        SELECT 1 FROM seats WHERE table_id = id AND level IS NULL AND presence = 'present'
    );
UPDATE seats SET presence = 'present', timeouts = 0, gone_at = NULL, moves_owed = 0
    WHERE presence = 'away' AND table_id IN (SELECT id FROM tables WHERE hold IS NOT NULL);

ALTER TABLE boards ADD COLUMN ping_clock INTEGER NOT NULL DEFAULT -1;
ALTER TABLE boards ADD COLUMN told_revision INTEGER NOT NULL DEFAULT 0;
ALTER TABLE boards ADD COLUMN offers TEXT NOT NULL DEFAULT '{}';
UPDATE boards SET ping_clock = 0
    WHERE ping_move >= (SELECT turn_number FROM tables WHERE id = table_id);
-- A tournament's game in private panels now pings its players too.
INSERT INTO boards (table_id, posts_sent, notices_sent)
    SELECT id, posts_due, (SELECT count(*) FROM notices WHERE table_id = id)
    FROM tables WHERE surface = 'panels' AND origin = 'tournament' AND closed_at IS NULL;
