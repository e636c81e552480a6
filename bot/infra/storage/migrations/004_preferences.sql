-- Only of people who have chosen something.
CREATE TABLE preferences (
    user_id  INTEGER PRIMARY KEY,
    faces    INTEGER NOT NULL,
    language TEXT
);

ALTER TABLE seats ADD COLUMN has_moved INTEGER NOT NULL DEFAULT 0;
UPDATE seats SET has_moved = 1 WHERE level IS NULL AND EXISTS (
    SELECT 1 FROM moves
    WHERE moves.table_id = seats.table_id AND moves.seat = seats.seat AND maker = 'person'
);
