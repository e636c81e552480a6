-- That a daily result has been shared is recorded with the other posts that are made only once.
INSERT INTO announcements (guild_id, subject, name, edition)
SELECT entry.guild_id, table_id, 'shared', ''
FROM daily_entries entry CROSS JOIN attempts USING (person)
WHERE is_shared AND origin = 'daily' AND deals = day;

ALTER TABLE daily_entries RENAME TO old;
CREATE TABLE daily_entries (
    guild_id INTEGER NOT NULL,
    day      TEXT NOT NULL,
    person   INTEGER NOT NULL,
    PRIMARY KEY (guild_id, day, person)
) WITHOUT ROWID;
INSERT INTO daily_entries SELECT guild_id, day, person FROM old;
DROP TABLE old;
CREATE INDEX daily_entries_by_person ON daily_entries (person);
