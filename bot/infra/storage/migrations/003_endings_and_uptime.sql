-- How a table ended, and what was at stake.
ALTER TABLE tables ADD COLUMN terms TEXT;
ALTER TABLE tables ADD COLUMN plays_on INTEGER NOT NULL DEFAULT 0;
ALTER TABLE tables ADD COLUMN ending TEXT;
ALTER TABLE tables ADD COLUMN rounds_played INTEGER NOT NULL DEFAULT 0;
ALTER TABLE tables ADD COLUMN clock_offset REAL NOT NULL DEFAULT 0;
ALTER TABLE tables ADD COLUMN waiting_since REAL;
ALTER TABLE tables ADD COLUMN is_idle INTEGER NOT NULL DEFAULT 0;
UPDATE tables SET
    terms = CASE
        WHEN id NOT IN (SELECT table_id FROM deals) THEN NULL
        WHEN guild_id = 0 THEN 'casual'
        WHEN (SELECT count(*) FROM seats WHERE table_id = id AND level IS NULL) < 2 THEN 'casual'
        ELSE 'rated-unless-hinted'
    END,
    ending = CASE
        WHEN status IN ('ended', 'expired') THEN 'called-off'
        WHEN abandoned THEN 'by-computers'
        WHEN status = 'finished' THEN 'played-out'
    END,
    rounds_played = CASE
        WHEN abandoned OR status = 'finished'
        THEN (SELECT count(*) FROM deals WHERE table_id = id) - (status != 'finished')
        ELSE 0
    END;
-- Their clocks look again, since a turn without a deadline can now go idle.
UPDATE tables SET waiting_since = active_at, wake_at = min(wake_at, active_at + 600)
    WHERE status = 'playing' AND deadline IS NULL;

ALTER TABLE seats ADD COLUMN stand_in_moves INTEGER NOT NULL DEFAULT 0;
ALTER TABLE seats ADD COLUMN gone_at INTEGER;
ALTER TABLE seats ADD COLUMN moves_owed INTEGER NOT NULL DEFAULT 0;
ALTER TABLE seats ADD COLUMN outstayed INTEGER NOT NULL DEFAULT 0;
ALTER TABLE seats ADD COLUMN unseated_by INTEGER;
ALTER TABLE seats ADD COLUMN mark TEXT;
ALTER TABLE seats ADD COLUMN rating_change INTEGER;
-- It is not known who went first, so these rank among themselves by score.
UPDATE seats SET
    gone_at = 0,
    mark = (SELECT 'gone' FROM tables WHERE id = table_id AND (abandoned OR status = 'finished'))
    WHERE presence != 'present';
UPDATE seats SET outstayed = 1 WHERE presence = 'present' AND level IS NULL AND table_id IN (
    SELECT table_id FROM seats WHERE is_open AND level IS NULL
    GROUP BY table_id HAVING count(*) > 1 AND sum(presence = 'present') = 1
);

-- What a table tells people with a post of its own. Each is written with the change that it tells of.
CREATE TABLE notices (
    table_id TEXT NOT NULL REFERENCES tables ON DELETE CASCADE,
    number   INTEGER NOT NULL,
    news     TEXT NOT NULL,
    user_id  INTEGER,
    PRIMARY KEY (table_id, number)
) WITHOUT ROWID;
ALTER TABLE boards ADD COLUMN notices_sent INTEGER NOT NULL DEFAULT 0;

-- Provisional ratings come after the others.
DROP INDEX leaderboard;
CREATE INDEX leaderboard ON ratings (guild_id, games < 5, shown DESC);

-- The clock of each shard, which stands still whenever its players cannot be served.
CREATE TABLE uptime (
    shard  INTEGER PRIMARY KEY,
    shards INTEGER NOT NULL,
    served REAL NOT NULL
);
INSERT INTO uptime SELECT 0, 1, alive_at FROM heartbeat WHERE alive_at IS NOT NULL;
DROP TABLE heartbeat;

-- A row for each erasure whose traces may still be in the file. Older ones left some.
CREATE TABLE erasures (id INTEGER PRIMARY KEY AUTOINCREMENT);
INSERT INTO erasures (id) SELECT NULL FROM guilds LIMIT 1;
