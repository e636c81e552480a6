ALTER TABLE tables ADD COLUMN origin TEXT NOT NULL DEFAULT 'lobby';
ALTER TABLE tables ADD COLUMN origin_id TEXT NOT NULL DEFAULT '';
ALTER TABLE tables ADD COLUMN is_private INTEGER NOT NULL DEFAULT 0;
ALTER TABLE tables ADD COLUMN par INTEGER;
ALTER TABLE tables ADD COLUMN seed TEXT;

ALTER TABLE preferences ADD COLUMN invitations INTEGER NOT NULL DEFAULT 1;

-- Work that is due at a time. Scheduling a job anew gives it a new id.
CREATE TABLE jobs (
    id     INTEGER PRIMARY KEY AUTOINCREMENT,
    kind   TEXT NOT NULL,
    key    TEXT NOT NULL,
    due_at REAL NOT NULL,
    UNIQUE (kind, key)
);
CREATE INDEX jobs_by_time ON jobs (due_at);

-- One row, from which each day's deals are made.
CREATE TABLE daily_secret (secret BLOB NOT NULL);
INSERT INTO daily_secret VALUES (randomblob(32));

-- Days are ISO dates. An attempt outlives its table, whose server may be erased.
CREATE TABLE daily_attempts (
    user_id  INTEGER NOT NULL,
    day      TEXT NOT NULL,
    table_id TEXT NOT NULL,
    total    INTEGER,
    streak   INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (user_id, day)
) WITHOUT ROWID;

-- The servers in whose ranking an attempt stands.
CREATE TABLE daily_entries (
    guild_id  INTEGER NOT NULL,
    day       TEXT NOT NULL,
    user_id   INTEGER NOT NULL,
    name      TEXT NOT NULL,
    is_shared INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (guild_id, day, user_id)
) WITHOUT ROWID;
CREATE INDEX daily_entries_by_user ON daily_entries (user_id);

-- The latest day or month that each kind of scheduled post has told of.
CREATE TABLE announcements (
    guild_id INTEGER NOT NULL,
    kind     TEXT NOT NULL,
    period   TEXT NOT NULL,
    PRIMARY KEY (guild_id, kind)
) WITHOUT ROWID;

-- Running sums for each month, as `tallies` are for all time.
CREATE TABLE season_scores (
    guild_id INTEGER NOT NULL,
    month    TEXT NOT NULL,
    user_id  INTEGER NOT NULL,
    name     TEXT NOT NULL,
    games    INTEGER NOT NULL,
    weight   REAL NOT NULL,
    beaten   REAL NOT NULL,
    score    INTEGER NOT NULL,
    PRIMARY KEY (guild_id, month, user_id)
) WITHOUT ROWID;
CREATE INDEX season_table ON season_scores (guild_id, month, games < 3, score DESC);
CREATE INDEX seasons_by_user ON season_scores (user_id);
INSERT INTO season_scores
    SELECT guild_id, month, user_id, name, count(*), count(*), sum(beaten),
        round(1000 * (sum(beaten) + 2.5) / (count(*) + 5))
    FROM (
        SELECT guild_id, strftime('%Y-%m', finished_at, 'unixepoch') AS month, user_id,
            1.0 * (players - place) / (players - 1) AS beaten
        FROM results WHERE rating IS NOT NULL
    ) JOIN ratings USING (guild_id, user_id)
    GROUP BY guild_id, month, user_id;
CREATE INDEX results_by_time ON results (guild_id, finished_at);

-- Who has been pinged to come and play. A role's ping has no user.
CREATE TABLE calls (
    guild_id  INTEGER NOT NULL,
    user_id   INTEGER,
    caller_id INTEGER,
    table_id  TEXT,
    called_at REAL NOT NULL
);
CREATE INDEX calls_by_user ON calls (user_id, called_at);

-- `state` is a bot.model.tournament.Tournament as JSON. It names people only by their numbers here.
CREATE TABLE tournaments (
    id       TEXT PRIMARY KEY,
    guild_id INTEGER NOT NULL,
    is_open  INTEGER NOT NULL,
    state    TEXT NOT NULL
);
CREATE INDEX tournaments_by_guild ON tournaments (guild_id, is_open);

CREATE TABLE entrants (
    tournament_id TEXT NOT NULL REFERENCES tournaments ON DELETE CASCADE,
    number        INTEGER NOT NULL,
    user_id       INTEGER,
    name          TEXT NOT NULL,
    entry         TEXT NOT NULL,
    has_won       INTEGER NOT NULL,
    PRIMARY KEY (tournament_id, number)
) WITHOUT ROWID;
CREATE INDEX entrants_by_user ON entrants (user_id) WHERE user_id IS NOT NULL;
