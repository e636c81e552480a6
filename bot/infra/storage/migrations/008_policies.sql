-- What differed by a table's origin is now a policy, which holds only what departs from the default.
ALTER TABLE tables ADD COLUMN policy TEXT NOT NULL DEFAULT '{}';
UPDATE tables SET policy = '{"is_listed":false,"has_rematch":false,"has_one_attempt":true}'
    WHERE origin = 'daily';
UPDATE tables SET policy = '{"has_rematch":false,"takes_offers":false,"drops_no_shows":true,"can_be_ended":'
    || CASE WHEN origin_id IN (SELECT id FROM tournaments WHERE is_open) THEN 'false}' ELSE 'true}' END
    WHERE origin = 'tournament';

-- Under schema 1 a game was rated until someone took a hint.
UPDATE tables SET terms = CASE
    WHEN EXISTS (SELECT 1 FROM seats WHERE table_id = id AND used_hints) THEN 'casual' ELSE 'rated'
END WHERE terms = 'rated-unless-hinted';

ALTER TABLE daily_secret RENAME TO secret;
