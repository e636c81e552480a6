-- Times are seconds since 1970. Direct messages have guild_id 0.

CREATE TABLE guilds (
    id         INTEGER PRIMARY KEY,
    settings   TEXT,
    removed_at REAL
);

CREATE TABLE tables (
    id          TEXT PRIMARY KEY,
    guild_id    INTEGER NOT NULL,
    channel_id  INTEGER NOT NULL,
    options     TEXT NOT NULL,
    status      TEXT NOT NULL,
    revision    INTEGER NOT NULL,
    active_at   REAL NOT NULL,
    abandoned   INTEGER NOT NULL,
    turn_number INTEGER NOT NULL,
    deadline    REAL,
    remind_at   REAL,
    reminders   INTEGER NOT NULL,
    timed_out   INTEGER NOT NULL,
    wake_at     REAL,
    posts_due   INTEGER NOT NULL,
    closed_at   REAL
) WITHOUT ROWID;
CREATE UNIQUE INDEX one_open_table_a_channel ON tables (channel_id) WHERE closed_at IS NULL;
CREATE INDEX tables_by_guild ON tables (guild_id, closed_at);
CREATE INDEX finished_tables ON tables (channel_id, closed_at) WHERE status = 'finished';

CREATE TABLE seats (
    table_id   TEXT NOT NULL REFERENCES tables ON DELETE CASCADE,
    seat       INTEGER NOT NULL,
    user_id    INTEGER,
    name       TEXT NOT NULL,
    level      TEXT,
    is_host    INTEGER NOT NULL,
    presence   TEXT NOT NULL,
    timeouts   INTEGER NOT NULL,
    used_hints INTEGER NOT NULL,
    is_open    INTEGER NOT NULL,
    PRIMARY KEY (table_id, seat)
) WITHOUT ROWID;
CREATE INDEX seats_by_user ON seats (user_id, is_open) WHERE user_id IS NOT NULL;

-- A game is its deals and its moves, in the notation of records.
CREATE TABLE deals (
    table_id TEXT NOT NULL REFERENCES tables ON DELETE CASCADE,
    round    INTEGER NOT NULL,
    deck     TEXT NOT NULL,
    starter  INTEGER NOT NULL,
    PRIMARY KEY (table_id, round)
) WITHOUT ROWID;

CREATE TABLE moves (
    table_id  TEXT NOT NULL REFERENCES tables ON DELETE CASCADE,
    number    INTEGER NOT NULL,
    round     INTEGER NOT NULL,
    seat      INTEGER NOT NULL,
    move      TEXT NOT NULL,
    reshuffle TEXT,
    maker     TEXT NOT NULL,
    made_at   REAL NOT NULL,
    PRIMARY KEY (table_id, number)
) WITHOUT ROWID;

-- A table has a row here until it is closed and all of its posts are sent.
CREATE TABLE boards (
    table_id   TEXT PRIMARY KEY REFERENCES tables ON DELETE CASCADE,
    message_id INTEGER,
    generation INTEGER NOT NULL DEFAULT 0,
    revision   INTEGER NOT NULL DEFAULT -1,
    posts_sent INTEGER NOT NULL DEFAULT 0,
    ping_id    INTEGER,
    ping_move  INTEGER NOT NULL DEFAULT -1,
    ping_level INTEGER NOT NULL DEFAULT 0
) WITHOUT ROWID;

CREATE TABLE panels (
    table_id   TEXT NOT NULL,
    user_id    INTEGER NOT NULL,
    message_id INTEGER NOT NULL,
    token      TEXT NOT NULL,
    expires_at REAL NOT NULL,
    language   TEXT NOT NULL,
    revision   INTEGER NOT NULL,
    PRIMARY KEY (table_id, user_id)
) WITHOUT ROWID;

CREATE TABLE results (
    table_id    TEXT NOT NULL REFERENCES tables ON DELETE CASCADE,
    seat        INTEGER NOT NULL,
    guild_id    INTEGER NOT NULL,
    user_id     INTEGER NOT NULL,
    finished_at REAL NOT NULL,
    place       INTEGER NOT NULL,
    players     INTEGER NOT NULL,
    points      INTEGER NOT NULL,
    rating      INTEGER,
    PRIMARY KEY (table_id, seat)
) WITHOUT ROWID;
CREATE INDEX results_by_user ON results (user_id, guild_id, finished_at);
CREATE INDEX rated_results ON results (user_id, guild_id, finished_at, rating)
    WHERE rating IS NOT NULL;

-- Running sums, so that statistics cost the same however many games are stored.
CREATE TABLE tallies (
    user_id       INTEGER NOT NULL,
    guild_id      INTEGER NOT NULL,
    against       TEXT NOT NULL,
    games         INTEGER NOT NULL,
    wins          INTEGER NOT NULL,
    rounds        INTEGER NOT NULL,
    points        INTEGER NOT NULL,
    zeroed        INTEGER NOT NULL,
    doubled       INTEGER NOT NULL,
    longest_chain INTEGER NOT NULL,
    PRIMARY KEY (user_id, guild_id, against)
) WITHOUT ROWID;

CREATE TABLE ratings (
    user_id  INTEGER NOT NULL,
    guild_id INTEGER NOT NULL,
    name     TEXT NOT NULL,
    mu       REAL NOT NULL,
    sigma    REAL NOT NULL,
    shown    INTEGER NOT NULL,
    games    INTEGER NOT NULL,
    PRIMARY KEY (user_id, guild_id)
) WITHOUT ROWID;
CREATE INDEX leaderboard ON ratings (guild_id, shown DESC);

-- One row: when the bot was last known to be running.
CREATE TABLE heartbeat (alive_at REAL);
INSERT INTO heartbeat VALUES (NULL);
