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
