-- A notice has its place among the moves, so that a panel can tell what its reader has missed.
ALTER TABLE notices ADD COLUMN at_move INTEGER;
ALTER TABLE notices ADD COLUMN detail TEXT NOT NULL DEFAULT '';

ALTER TABLE boards ADD COLUMN asked TEXT NOT NULL DEFAULT '[]';
ALTER TABLE boards ADD COLUMN line_id INTEGER;
ALTER TABLE boards ADD COLUMN line_shows TEXT;

-- The moves say which draws were forced, and their column now numbers games that have one name.
ALTER TABLE seats RENAME COLUMN drew_unasked TO game_number;
UPDATE seats SET game_number = 0 WHERE game_number;
CREATE TEMP TABLE numbered AS
SELECT table_id, seat, row_number() OVER (PARTITION BY person, origin, rivals ORDER BY since) AS number
FROM (
    SELECT table_id, seat, person, origin, active_at AS since, (
        SELECT group_concat(person) FROM (
            SELECT person FROM seats other WHERE other.table_id = id ORDER BY person
        )
    ) AS rivals
    FROM tables CROSS JOIN seats ON table_id = id
    WHERE closed_at IS NULL AND person IS NOT NULL AND origin = 'lobby'
);
UPDATE seats SET game_number = (
    SELECT number FROM numbered WHERE (table_id, seat) = (seats.table_id, seats.seat)
) WHERE (table_id, seat) IN (SELECT table_id, seat FROM numbered);
DROP TABLE numbered;

-- A rematch names the game that it follows, which was the last to finish in its channel.
UPDATE tables SET origin_id = coalesce((
    SELECT id FROM tables earlier WHERE channel_id = tables.channel_id AND status = 'finished'
    ORDER BY closed_at DESC LIMIT 1
), '') WHERE status = 'lobby' AND id IN (SELECT subject FROM invitations WHERE kind = 'rematch');
