-- SQLite may lack its JSON functions, so stored JSON is read and changed as text. Quotes in a
-- tournament's own name are escaped, and so match nothing.

-- The bot's absence from a server is an outage like any other, and no longer a hold of each table.
ALTER TABLE outages ADD COLUMN guild_id INTEGER;
ALTER TABLE outages ADD COLUMN voids_deals INTEGER NOT NULL DEFAULT 0;
ALTER TABLE uptime ADD COLUMN backed_up_at REAL;
ALTER TABLE guilds ADD COLUMN absent_since REAL;
UPDATE guilds SET absent_since = coalesce((
    SELECT max(CAST(substr(hold, instr(hold, '"since":') + 8) AS REAL)) FROM tables
    WHERE guild_id = guilds.id AND closed_at IS NULL
    AND (instr(hold, '"reason":"removed"') OR instr(hold, '"reason":"unavailable"'))
), removed_at);

ALTER TABLE tables RENAME COLUMN hold TO stop;
ALTER TABLE tables RENAME COLUMN offer TO proposal;
ALTER TABLE tables RENAME COLUMN postponements TO is_unreached;
ALTER TABLE tables RENAME COLUMN seat_on_turn TO awaited;
ALTER TABLE tables ADD COLUMN due_at REAL;
ALTER TABLE boards RENAME COLUMN offers TO temporary;
ALTER TABLE calls RENAME COLUMN table_id TO subject;
UPDATE tables SET policy = replace(policy, 'takes_offers', 'takes_proposals')
    WHERE instr(policy, 'takes_offers');
UPDATE notices SET kind = CASE kind WHEN 'held' THEN 'stopped' ELSE 'invited' END
    WHERE kind IN ('held', 'rematch');

-- A postponed ping is sent now, and its turn's clock begins when it has arrived.
UPDATE tables SET
    deadline = deadline - remind_at + waiting_since,
    remind_at = deadline - remind_at + waiting_since - 10800,
    reminders = 1,
    is_unreached = -1
    WHERE closed_at IS NULL AND is_unreached > 0 AND reminders = 0 AND remind_at IS NOT NULL;
UPDATE tables SET is_unreached = is_unreached < 0 OR coalesce(instr(stop, '"reason":"unreached"'), 0) > 0
    WHERE is_unreached OR stop IS NOT NULL;

-- A hold that waited for Resume becomes a stop, which gets a whole week. Any other hold ends.
CREATE TEMP TABLE upgrade AS
    SELECT coalesce((SELECT served_until FROM uptime), 0 + strftime('%s', 'now')) AS at;
UPDATE tables SET
    stop = (
        SELECT '{"reason":"' || column1 || '","since":' || (SELECT at FROM upgrade) || '}'
        FROM (VALUES ('interrupted'), ('quiet'), ('paused'))
        WHERE instr(stop, '"' || column1 || '"') AND closes_at IS NULL
    ),
    wake_at = coalesce(closes_at, remind_at, deadline, active_at),
    revision = revision + 1
    WHERE stop IS NOT NULL;
UPDATE tables SET
    deadline = NULL, remind_at = NULL, reminders = 0, waiting_since = NULL,
    timed_out = 0, is_idle = 0, is_unreached = 0,
    wake_at = (SELECT at FROM upgrade) + 6 * 86400
    WHERE stop IS NOT NULL;

-- A win that was someone's to take stays theirs, so whoever came back meanwhile waits for Play on.
UPDATE tables SET wake_at = active_at, plays_on = 0, proposal = NULL, revision = revision + 1
    WHERE status = 'playing' AND ending IS NULL
    AND EXISTS (SELECT 1 FROM seats WHERE table_id = id AND outstayed)
    AND EXISTS (
        SELECT 1 FROM seats
        WHERE table_id = id AND NOT outstayed AND level IS NULL AND presence = 'present'
    );
UPDATE seats SET presence = CASE WHEN outstayed THEN presence ELSE 'left' END, agrees = 0
    WHERE is_open AND level IS NULL AND presence = 'present' AND table_id IN (
        SELECT id FROM seats CROSS JOIN tables ON id = table_id
        WHERE is_open AND outstayed AND ending IS NULL
    );

-- Someone whom a rival unseated was promised that it would cost them no rating.
UPDATE tables SET terms = 'casual' WHERE status = 'playing'
    AND EXISTS (SELECT 1 FROM seats WHERE table_id = id AND unseated_by IS NOT NULL);

-- Every invitation is a row here. Its subject is the id of a lobby or of a challenge.
CREATE TABLE invitations (
    subject     TEXT NOT NULL,
    number      INTEGER NOT NULL,
    guild_id    INTEGER NOT NULL,
    kind        TEXT NOT NULL,
    sender      INTEGER,
    person      INTEGER,
    status      TEXT NOT NULL,
    is_reminded INTEGER NOT NULL,
    PRIMARY KEY (subject, number)
) WITHOUT ROWID;
CREATE INDEX invitations_by_person ON invitations (person, status) WHERE person IS NOT NULL;
CREATE INDEX invitations_by_sender ON invitations (sender) WHERE sender IS NOT NULL;
-- The person wants no more invitations from the sender.
CREATE TABLE blocks (
    person INTEGER NOT NULL,
    sender INTEGER NOT NULL,
    PRIMARY KEY (person, sender)
) WITHOUT ROWID;
CREATE INDEX blocks_by_sender ON blocks (sender);

INSERT INTO invitations
SELECT id, row_number() OVER (PARTITION BY id) - 1, guild_id, min(asked.kind),
    (SELECT person FROM seats WHERE table_id = id AND is_host), asked.person,
    CASE WHEN EXISTS (
        SELECT 1 FROM seats WHERE table_id = id AND person = asked.person AND presence != 'awaited'
    ) THEN 'accepted' ELSE 'open' END, 1
FROM (
    SELECT table_id, person, 'rematch' AS kind FROM seats WHERE presence = 'awaited'
    UNION SELECT table_id, person, 'table' FROM notices WHERE kind = 'invited'
) asked CROSS JOIN tables ON id = table_id
WHERE status = 'lobby' AND asked.person IS NOT NULL AND NOT EXISTS (
    SELECT 1 FROM notices WHERE table_id = id AND person = asked.person AND kind = 'unseated'
) GROUP BY id, asked.person;
-- These lobbies' boards are drawn again, so that they name whom they await.
UPDATE tables SET revision = revision + 1 WHERE id IN (SELECT subject FROM invitations);

INSERT INTO invitations
SELECT id, 0, guild_id, CASE WHEN rival.number THEN 'duel' ELSE 'open-challenge' END,
    maker.person, rival.person,
    CASE WHEN EXISTS (
        SELECT 1 FROM attempts WHERE person = rival.person AND origin = 'challenge' AND deals = id
    ) THEN 'accepted' WHEN is_closed THEN 'lapsed' ELSE 'open' END, 0
FROM challenges CROSS JOIN challengers maker ON maker.challenge_id = id AND maker.number = 0
LEFT JOIN challengers rival ON rival.challenge_id = id AND rival.number = 1;
DROP TABLE challengers;
-- Each open challenge's message gets its new buttons, and its reminder is timed.
UPDATE jobs SET due_at = 0 WHERE kind = 'challenge-step';

CREATE TEMP TABLE old_challenges AS SELECT * FROM challenges;
DROP TABLE challenges;
CREATE TABLE challenges (
    id            TEXT PRIMARY KEY,
    guild_id      INTEGER NOT NULL,
    channel_id    INTEGER NOT NULL,
    parent_id     INTEGER NOT NULL,
    chat          BLOB,
    follows       TEXT UNIQUE,
    pings_invitee INTEGER NOT NULL,
    days          INTEGER NOT NULL,
    language      TEXT NOT NULL,
    opened_at     REAL NOT NULL,
    closes_at     REAL NOT NULL,
    has_bot       INTEGER NOT NULL,
    is_closed     INTEGER NOT NULL
);
INSERT INTO challenges
SELECT id, guild_id, channel_id, parent_id, chat, follows, pings_guest, days, language,
    opened_at, closes_at, has_bot, is_closed
FROM old_challenges;
DROP TABLE old_challenges;
CREATE INDEX open_challenges ON challenges (guild_id) WHERE NOT is_closed;
CREATE INDEX challenges_by_chat ON challenges (chat) WHERE chat IS NOT NULL;

-- Seats rank by their tier and then by score. A game that is over gets tiers that keep its places.
ALTER TABLE seats RENAME TO old_seats;
CREATE TABLE seats (
    table_id       TEXT NOT NULL REFERENCES tables ON DELETE CASCADE,
    seat           INTEGER NOT NULL,
    person         INTEGER,
    name_number    INTEGER,
    level          TEXT,
    is_host        INTEGER NOT NULL,
    is_open        INTEGER NOT NULL,
    presence       TEXT NOT NULL,
    timeouts       INTEGER NOT NULL,
    is_silent      INTEGER NOT NULL,
    reserve        REAL NOT NULL,
    used_hints     INTEGER NOT NULL,
    own_moves      INTEGER NOT NULL,
    stand_in_moves INTEGER NOT NULL,
    rounds_read    INTEGER NOT NULL,
    drew_unasked   INTEGER NOT NULL,
    resumed_at     REAL,
    agrees         INTEGER NOT NULL,
    tier           INTEGER NOT NULL,
    penalty        TEXT,
    rating_change  INTEGER,
    PRIMARY KEY (table_id, seat)
) WITHOUT ROWID;
INSERT INTO seats
SELECT table_id, row_number() OVER (PARTITION BY table_id ORDER BY seat) - 1,
    person, name_number, level, is_host, is_open, presence, timeouts, quiet_moves > 0, reserve,
    used_hints, own_moves, stand_in_moves, rounds_read, drew_unasked, NULL, agrees,
    CASE penalty
        WHEN 'carried' THEN 1
        WHEN 'gone' THEN 2 + (
            SELECT count(*) FROM old_seats later
            WHERE later.table_id = own.table_id AND later.penalty = 'gone'
            AND coalesce(later.gone_at, 0) > coalesce(own.gone_at, 0)
        )
        WHEN 'kept-waiting' THEN 8
        WHEN 'conceded' THEN 9
        ELSE 0
    END,
    penalty, rating_change
FROM old_seats own WHERE presence != 'awaited';
UPDATE seats SET tier = tier - 10 WHERE level IS NULL AND presence = 'present'
    AND table_id IN (SELECT id FROM tables WHERE ending = 'forfeit');

-- Where a moderator unseated a rival, the stored places are the tiers. A seat without a stored
-- place, such as a computer's, takes the first place that is free.
CREATE TEMP TABLE unseaters AS
    SELECT table_id, unseated_by AS seat FROM old_seats WHERE unseated_by IS NOT NULL AND NOT is_open;
UPDATE seats SET tier = coalesce(
    (SELECT place FROM results WHERE table_id = seats.table_id AND seat = seats.seat),
    (
        SELECT min(column1) FROM (VALUES (1), (2), (3), (4), (5), (6))
        WHERE column1 NOT IN (SELECT place FROM results WHERE table_id = seats.table_id)
    )
) WHERE table_id IN (SELECT table_id FROM unseaters);
UPDATE seats SET penalty = 'unseated-a-rival'
    WHERE penalty IS NULL AND (table_id, seat) IN unseaters;
DROP TABLE unseaters;
DROP TABLE old_seats;
CREATE INDEX seats_by_person ON seats (person, is_open) WHERE person IS NOT NULL;

-- A list of games reads whom a table waits for, as one bit for each seat, and until when.
UPDATE tables SET
    awaited = (
        SELECT coalesce(sum(1 << seat), 0) FROM seats
        WHERE table_id = id AND level IS NULL AND presence = 'present' AND CASE
            WHEN status = 'lobby' THEN is_host AND reminders > 0
            WHEN stop IS NULL THEN seat = awaited
            ELSE NOT instr(stop, '"paused"')
        END
    ),
    due_at = CASE
        WHEN status = 'lobby' THEN wake_at
        WHEN stop IS NULL THEN coalesce(closes_at, deadline)
        ELSE (SELECT at FROM upgrade) + 7 * 86400
    END
    WHERE closed_at IS NULL;

-- A league's game that outages had voided gave everyone 0, which is the score that they now drop.
UPDATE tournaments SET state = replace(state, '"is_void":true', '"was_missed":true');

-- A game that could not be read is no longer played again.
UPDATE tournaments SET state = replace(state, '"trouble":"lost"', '"trouble":null');

-- A live tournament that waited for Resume or for its check-in is stopped.
UPDATE tournaments SET state =
    '{"stop":{"reason":"interrupted","since":' || (SELECT at FROM upgrade) || '},' || substr(state, 2)
    WHERE is_open AND instr(state, '"stage":"running"')
    AND (instr(state, '"reason":"interrupted"') OR instr(state, '"earlier":"interrupted"'))
    AND (instr(state, '"pace":"fast"') OR instr(state, '"pace":"live"'));

-- A tournament at a turn a day ends with its present game. One that has not begun becomes a league.
CREATE TEMP TABLE numbers AS
    SELECT column1 AS number FROM (VALUES (1), (2), (3), (4), (5), (6), (7), (8), (9), (10));
UPDATE tournaments SET state = replace(
    state,
    ',"games":' || CAST(substr(state, instr(state, ',"games":') + 9) AS INTEGER) || ',',
    ',"games":' || (SELECT max(number) FROM numbers WHERE instr(state, '{"game":' || number || ',')) || ','
) WHERE is_open AND instr(state, '"pace":"daily"') AND instr(state, '{"game":1,');
UPDATE tournaments SET state = '{"days":2,' || substr(
    replace(replace(replace(replace(state,
        ',"days":0', ''),
        '"pace":"daily"', '"pace":"untimed"'),
        '"length":"30-points"', '"length":"3-rounds"'),
        '"length":"50-points"', '"length":"5-rounds"'),
    2
) WHERE is_open AND instr(state, '"pace":"daily"') AND NOT instr(state, '{"game":1,');
DROP TABLE numbers;
DROP TABLE upgrade;
