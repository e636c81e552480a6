-- Lists of games are sorted without replaying them, so whose turn it is gets stored. It is the seat
-- that began the turn, or else the one after the round's last mover, or else the round's starter.
ALTER TABLE tables ADD COLUMN seat_on_turn INTEGER;
UPDATE tables SET seat_on_turn = coalesce(
    (SELECT seat FROM moves WHERE table_id = id AND number = turn_number),
    (
        SELECT (seat + 1) % (SELECT count(*) FROM seats WHERE table_id = id) FROM moves
        WHERE table_id = id AND number = turn_number - 1
        AND round = (SELECT max(round) FROM deals WHERE table_id = id)
    ),
    (SELECT starter FROM deals WHERE table_id = id ORDER BY round DESC LIMIT 1)
) WHERE closed_at IS NULL;

-- A panel may now be open in any channel, where its token must post nothing in public.
ALTER TABLE panels ADD COLUMN is_elsewhere INTEGER NOT NULL DEFAULT 0;

-- Each player of a correspondence game gets a reserve of three days, the one on turn included.
-- That turn's last call moves to three hours before the new deadline, even if it has been sent.
ALTER TABLE seats ADD COLUMN reserve REAL NOT NULL DEFAULT 259200;
CREATE TEMP TABLE extended AS SELECT id FROM tables
    WHERE closed_at IS NULL AND deadline IS NOT NULL AND NOT timed_out
    AND instr(options, '"pace":"daily"');
UPDATE tables SET
    deadline = deadline + 259200,
    remind_at = deadline + 259200 - 10800,
    wake_at = CASE WHEN hold IS NULL THEN deadline + 259200 - 10800 ELSE wake_at END,
    reminders = 1,
    revision = revision + 1
    WHERE id IN extended;
UPDATE boards SET ping_level = min(ping_level, 1) WHERE table_id IN extended;
DROP TABLE extended;

-- One ping can speak for several games, and can come by direct message.
ALTER TABLE tables ADD COLUMN postponements INTEGER NOT NULL DEFAULT 0;
ALTER TABLE boards ADD COLUMN pinged_at REAL NOT NULL DEFAULT 0;
ALTER TABLE preferences ADD COLUMN direct INTEGER NOT NULL DEFAULT 0;
ALTER TABLE preferences ADD COLUMN direct_channel INTEGER;
