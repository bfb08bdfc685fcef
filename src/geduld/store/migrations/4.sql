-- Migration 2 gave each game a random uid, so copies of one data folder have the same game under
-- different uids. A merge looks for such copies among the games that are marked as early.
ALTER TABLE games ADD early INTEGER NOT NULL DEFAULT 0;
UPDATE games SET early = 1 WHERE exercise IS NULL;

-- A database that was converted some time ago may have taken in such copies already. Of those that
-- agree in everything, one stays: the one with the EP, or on the table. It gets its reward back.
CREATE TEMP TABLE copies AS
SELECT
    id,
    first_value(id) OVER (
        alike ORDER BY points DESC, id IN (SELECT current_game FROM players) DESC, id
    ) AS kept,
    first_value(origin) OVER (alike ORDER BY reward IS NULL, id) AS origin,
    max(reward) OVER alike AS reward,
    -- Converting set `began` like this, and the merge called one of two games for EP repeated.
    max(began = touched - seconds OR origin = 'repeated') OVER alike AS is_copy
FROM games WHERE early AND (SELECT user_version FROM pragma_user_version) >= 2
WINDOW alike AS (
    PARTITION BY player, cards, level, house_rules, began, touched, revision, moves, outcome
);
DELETE FROM copies WHERE id = kept OR NOT is_copy;
CREATE INDEX copies_by_kept ON copies (kept);
UPDATE games SET (origin, reward) = (SELECT origin, reward FROM copies WHERE kept = games.id)
WHERE id IN (SELECT kept FROM copies);
DELETE FROM games WHERE id IN (SELECT id FROM copies);
DROP TABLE copies;

-- All versions of a game that was played on differently in several places now share its uid.
DROP INDEX games_by_uid;
UPDATE games SET uid = substr(uid, 1, 32) WHERE length(uid) > 32;
CREATE INDEX games_by_uid ON games (uid);

-- Once a solution has been shown, only the first `own_moves` moves are the player's. For earlier
-- games that number is not known, so none of their moves is blamed.
ALTER TABLE games ADD own_moves INTEGER;
UPDATE games SET own_moves = 0, cost = NULL, mistakes = ''
WHERE revealed = 'solution' AND exercise IS NULL;
DROP INDEX own_play;
CREATE INDEX own_play ON games (player, game, touched)
    WHERE outcome IN ('won', 'lost') AND origin IN ('random', 'daily', 'chosen')
    AND moves >= 10 AND coalesce(own_moves, 10) >= 10;

ALTER TABLE games ADD themes TEXT NOT NULL DEFAULT '';  -- one for each of the `mistakes`
-- JSON: the exercises that a game's mistakes make, once they are worked out. An exercise has its own.
ALTER TABLE games ADD tasks TEXT;

-- A finished game that the player has taken off the list of games. It counts like any other.
ALTER TABLE games ADD removed INTEGER NOT NULL DEFAULT 0;
