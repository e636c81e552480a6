-- These columns take the names of the fields that they store.
ALTER TABLE seats RENAME COLUMN mark TO penalty;
ALTER TABLE moves RENAME COLUMN maker TO source;
ALTER TABLE notices RENAME COLUMN news TO kind;
ALTER TABLE boards RENAME COLUMN leftovers TO to_delete;
ALTER TABLE boards RENAME COLUMN is_advised TO is_warned;
