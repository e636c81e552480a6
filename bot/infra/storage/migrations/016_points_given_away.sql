-- A row sums up the points that one person gave away in one game, in all and by kind of move.
CREATE TABLE judgements (
    table_id    TEXT NOT NULL REFERENCES tables ON DELETE CASCADE,
    seat        INTEGER NOT NULL,
    person      INTEGER,
    finished_at REAL NOT NULL,
    is_attempt  INTEGER NOT NULL,
    given_away  REAL NOT NULL,
    going_out   REAL NOT NULL,
    staying_in  REAL NOT NULL,
    drawing     REAL NOT NULL,
    flipping    REAL NOT NULL,
    arrow       REAL NOT NULL,
    cards       REAL NOT NULL,
    PRIMARY KEY (table_id, seat)
) WITHOUT ROWID;
CREATE INDEX judgements_by_person ON judgements (person, finished_at) WHERE person IS NOT NULL;

-- These games wait to be judged. The one that was most recently played or asked for goes first.
CREATE TABLE unjudged (
    table_id  TEXT PRIMARY KEY REFERENCES tables ON DELETE CASCADE,
    wanted_at REAL NOT NULL
) WITHOUT ROWID;
INSERT INTO unjudged
SELECT id, coalesce(closed_at, 0) FROM tables WHERE status = 'finished' AND ending = 'played-out';
CREATE INDEX unjudged_by_time ON unjudged (wanted_at);

-- Par is now another player's score, so each set that has been begun keeps the one that it had.
ALTER TABLE attempts ADD COLUMN par INTEGER;
UPDATE attempts SET par = (SELECT par FROM tables WHERE id = table_id);

-- The figure breaks ties, so only attempts at sets that are still open get it, through their jobs.
ALTER TABLE attempts ADD COLUMN given_away REAL;
ALTER TABLE entries ADD COLUMN given_away REAL;
INSERT OR IGNORE INTO jobs (kind, key, due_at)
SELECT DISTINCT origin, table_id, finished_at FROM entries
WHERE total IS NOT NULL AND coalesce(counts_until > (SELECT served_until FROM uptime), opens_at IS NULL);
DROP INDEX entries_by_deals;
CREATE INDEX entries_by_deals ON entries (guild_id, origin, deals, total, given_away, person, alias);
