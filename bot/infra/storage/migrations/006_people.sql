-- Whatever tells who someone is moves into four small tables, which an erasure can rewrite quickly.
-- The large ones hold numbers instead. Those are no foreign keys, so that an erasure can go ahead
-- even if a large table is damaged.

CREATE TABLE people (
    person  INTEGER PRIMARY KEY AUTOINCREMENT,
    user_id INTEGER NOT NULL UNIQUE
);

-- Each name under which a person has sat at a server's tables.
CREATE TABLE names (
    person      INTEGER NOT NULL,
    name_number INTEGER NOT NULL,
    guild_id    INTEGER NOT NULL,
    name        TEXT NOT NULL,
    PRIMARY KEY (person, name_number)
) WITHOUT ROWID;

-- The one name that all of a server's rankings show.
CREATE TABLE nicknames (
    person   INTEGER NOT NULL,
    guild_id INTEGER NOT NULL,
    name     TEXT NOT NULL,
    PRIMARY KEY (person, guild_id)
) WITHOUT ROWID;

-- The channels of tables with guild_id 0. Such a table holds the negative of `chat` instead.
CREATE TABLE chats (
    chat    INTEGER PRIMARY KEY AUTOINCREMENT,
    chat_id INTEGER NOT NULL UNIQUE
);

-- Tables that lose their chat at the first scrub after they close, as it could tell who a
-- forgotten person was.
CREATE TABLE revealing (
    table_id TEXT PRIMARY KEY REFERENCES tables ON DELETE CASCADE
) WITHOUT ROWID;

INSERT INTO people (user_id) SELECT user_id FROM (
    SELECT DISTINCT user_id FROM seats WHERE user_id IS NOT NULL
    UNION SELECT DISTINCT user_id FROM results
    UNION SELECT user_id FROM notices
    UNION SELECT user_id FROM tallies
    UNION SELECT user_id FROM ratings
    UNION SELECT user_id FROM season_scores
    UNION SELECT user_id FROM daily_attempts
    UNION SELECT user_id FROM daily_entries
    UNION SELECT user_id FROM entrants
    UNION SELECT user_id FROM panels
    UNION SELECT user_id FROM calls
    UNION SELECT caller_id FROM calls
) WHERE user_id IS NOT NULL ORDER BY user_id;

INSERT INTO names
    SELECT person, row_number() OVER (PARTITION BY person ORDER BY guild_id, name), guild_id, name
    FROM (
        SELECT DISTINCT person, guild_id, name
        FROM seats NOT INDEXED CROSS JOIN tables ON id = table_id CROSS JOIN people USING (user_id)
    );

-- The first that is found stays, so the sources that followed nicknames most closely come first.
INSERT OR IGNORE INTO nicknames SELECT person, guild_id, name
    FROM ratings JOIN people USING (user_id);
INSERT OR IGNORE INTO nicknames SELECT person, guild_id, name
    FROM daily_entries JOIN people USING (user_id) ORDER BY day DESC;
INSERT OR IGNORE INTO nicknames SELECT person, guild_id, name
    FROM season_scores JOIN people USING (user_id) ORDER BY month DESC;
INSERT OR IGNORE INTO nicknames SELECT person, guild_id, name
    FROM entrants JOIN tournaments ON id = tournament_id JOIN people USING (user_id)
    ORDER BY tournaments.rowid DESC;

INSERT INTO chats (chat_id)
    SELECT DISTINCT channel_id FROM tables WHERE guild_id = 0 AND channel_id > 0;
INSERT INTO revealing SELECT id FROM tables WHERE guild_id = 0 AND channel_id > 0 AND (
    SELECT coalesce(max(user_id IS NULL), closed_at IS NOT NULL)
    FROM seats WHERE table_id = id AND level IS NULL
);
UPDATE tables SET channel_id = (SELECT -chat FROM chats WHERE chat_id = channel_id)
    WHERE guild_id = 0 AND channel_id > 0;

-- Every table that held an id or a name is written anew, since its pages have stale copies of rows.
CREATE TABLE kept AS SELECT * FROM tables;
DELETE FROM tables;
INSERT INTO tables SELECT * FROM kept;
DROP TABLE kept;
CREATE INDEX tables_by_chat ON tables (channel_id) WHERE channel_id < 0;

CREATE TABLE kept AS SELECT * FROM panels;
DELETE FROM panels;
INSERT INTO panels SELECT * FROM kept;
DROP TABLE kept;

CREATE TABLE kept AS SELECT * FROM calls;
DELETE FROM calls;
INSERT INTO calls SELECT * FROM kept;
DROP TABLE kept;

ALTER TABLE seats RENAME TO old;
CREATE TABLE seats (
    table_id       TEXT NOT NULL REFERENCES tables ON DELETE CASCADE,
    seat           INTEGER NOT NULL,
    person         INTEGER,
    name_number    INTEGER,
    level          TEXT,
    is_host        INTEGER NOT NULL,
    presence       TEXT NOT NULL,
    timeouts       INTEGER NOT NULL,
    used_hints     INTEGER NOT NULL,
    is_open        INTEGER NOT NULL,
    stand_in_moves INTEGER NOT NULL DEFAULT 0,
    gone_at        INTEGER,
    moves_owed     INTEGER NOT NULL DEFAULT 0,
    outstayed      INTEGER NOT NULL DEFAULT 0,
    unseated_by    INTEGER,
    mark           TEXT,
    rating_change  INTEGER,
    has_moved      INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (table_id, seat)
) WITHOUT ROWID;
INSERT INTO seats
    SELECT table_id, seat, person,
        (
            SELECT name_number FROM names WHERE names.person = people.person
            AND names.name = old.name AND guild_id = (SELECT guild_id FROM tables WHERE id = table_id)
        ),
        level, is_host, presence, timeouts, used_hints, is_open, stand_in_moves, gone_at,
        moves_owed, outstayed, unseated_by, mark, rating_change, has_moved
    FROM old LEFT JOIN people USING (user_id);
DROP TABLE old;
CREATE INDEX seats_by_person ON seats (person, is_open) WHERE person IS NOT NULL;

ALTER TABLE notices RENAME TO old;
CREATE TABLE notices (
    table_id TEXT NOT NULL REFERENCES tables ON DELETE CASCADE,
    number   INTEGER NOT NULL,
    news     TEXT NOT NULL,
    person   INTEGER,
    PRIMARY KEY (table_id, number)
) WITHOUT ROWID;
INSERT INTO notices SELECT table_id, number, news, person FROM old LEFT JOIN people USING (user_id);
DROP TABLE old;
CREATE INDEX notices_by_person ON notices (person) WHERE person IS NOT NULL;

ALTER TABLE results RENAME TO old;
CREATE TABLE results (
    table_id    TEXT NOT NULL REFERENCES tables ON DELETE CASCADE,
    seat        INTEGER NOT NULL,
    guild_id    INTEGER NOT NULL,
    person      INTEGER NOT NULL,
    finished_at REAL NOT NULL,
    place       INTEGER NOT NULL,
    players     INTEGER NOT NULL,
    points      INTEGER NOT NULL,
    rating      INTEGER,
    PRIMARY KEY (table_id, seat)
) WITHOUT ROWID;
INSERT INTO results
    SELECT table_id, seat, guild_id, person, finished_at, place, players, points, rating
    FROM old CROSS JOIN people USING (user_id);
DROP TABLE old;
CREATE INDEX results_by_person ON results (person, guild_id, finished_at);
CREATE INDEX rated_results ON results (person, guild_id, finished_at, rating)
    WHERE rating IS NOT NULL;
CREATE INDEX results_by_time ON results (guild_id, finished_at);

ALTER TABLE tallies RENAME TO old;
CREATE TABLE tallies (
    person        INTEGER NOT NULL,
    guild_id      INTEGER NOT NULL,
    against       TEXT NOT NULL,
    games         INTEGER NOT NULL,
    wins          INTEGER NOT NULL,
    rounds        INTEGER NOT NULL,
    points        INTEGER NOT NULL,
    zeroed        INTEGER NOT NULL,
    doubled       INTEGER NOT NULL,
    longest_chain INTEGER NOT NULL,
    PRIMARY KEY (person, guild_id, against)
) WITHOUT ROWID;
INSERT INTO tallies
    SELECT person, guild_id, against, games, wins, rounds, points, zeroed, doubled, longest_chain
    FROM old CROSS JOIN people USING (user_id);
DROP TABLE old;

ALTER TABLE ratings RENAME TO old;
CREATE TABLE ratings (
    person   INTEGER NOT NULL,
    guild_id INTEGER NOT NULL,
    mu       REAL NOT NULL,
    sigma    REAL NOT NULL,
    shown    INTEGER NOT NULL,
    games    INTEGER NOT NULL,
    PRIMARY KEY (person, guild_id)
) WITHOUT ROWID;
INSERT INTO ratings SELECT person, guild_id, mu, sigma, shown, games
    FROM old CROSS JOIN people USING (user_id);
DROP TABLE old;
CREATE INDEX leaderboard ON ratings (guild_id, games < 5, shown DESC);

ALTER TABLE season_scores RENAME TO old;
CREATE TABLE season_scores (
    guild_id INTEGER NOT NULL,
    month    TEXT NOT NULL,
    person   INTEGER NOT NULL,
    games    INTEGER NOT NULL,
    weight   REAL NOT NULL,
    beaten   REAL NOT NULL,
    score    INTEGER NOT NULL,
    PRIMARY KEY (guild_id, month, person)
) WITHOUT ROWID;
INSERT INTO season_scores SELECT guild_id, month, person, games, weight, beaten, score
    FROM old CROSS JOIN people USING (user_id);
DROP TABLE old;
CREATE INDEX season_table ON season_scores (guild_id, month, games < 3, score DESC);
CREATE INDEX seasons_by_person ON season_scores (person);

ALTER TABLE daily_attempts RENAME TO old;
CREATE TABLE daily_attempts (
    person   INTEGER NOT NULL,
    day      TEXT NOT NULL,
    table_id TEXT NOT NULL,
    total    INTEGER,
    streak   INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (person, day)
) WITHOUT ROWID;
INSERT INTO daily_attempts SELECT person, day, table_id, total, streak
    FROM old CROSS JOIN people USING (user_id);
DROP TABLE old;

ALTER TABLE daily_entries RENAME TO old;
CREATE TABLE daily_entries (
    guild_id  INTEGER NOT NULL,
    day       TEXT NOT NULL,
    person    INTEGER NOT NULL,
    is_shared INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (guild_id, day, person)
) WITHOUT ROWID;
INSERT INTO daily_entries SELECT guild_id, day, person, is_shared
    FROM old CROSS JOIN people USING (user_id);
DROP TABLE old;
CREATE INDEX daily_entries_by_person ON daily_entries (person);

ALTER TABLE entrants RENAME TO old;
CREATE TABLE entrants (
    tournament_id TEXT NOT NULL REFERENCES tournaments ON DELETE CASCADE,
    number        INTEGER NOT NULL,
    person        INTEGER,
    entry         TEXT NOT NULL,
    has_won       INTEGER NOT NULL,
    PRIMARY KEY (tournament_id, number)
) WITHOUT ROWID;
INSERT INTO entrants SELECT tournament_id, number, person, entry, has_won
    FROM old LEFT JOIN people USING (user_id);
DROP TABLE old;
CREATE INDEX entrants_by_person ON entrants (person) WHERE person IS NOT NULL;
