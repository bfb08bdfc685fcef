-- A deal that a server has drawn in secret: a ranked deal of the day, or that of a race.
CREATE TABLE contests (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    game TEXT NOT NULL,
    level INTEGER,
    house_rules TEXT NOT NULL,
    deal INTEGER NOT NULL,
    day TEXT,                    -- the ISO date; NULL for a race
    starts REAL NOT NULL,
    ends REAL                    -- the deal is secret until then; NULL while a race goes on
);
CREATE UNIQUE INDEX contests_by_day ON contests (day, game) WHERE day IS NOT NULL;

-- The contest whose cards a game has. A player's attempt is the game of the origin daily or random.
ALTER TABLE games ADD contest INTEGER;
CREATE INDEX attempts ON games (contest, player)
    WHERE contest IS NOT NULL AND origin IN ('daily', 'random');

-- A day that has ranked games keeps the deal that they were played on.
INSERT INTO contests (game, level, house_rules, deal, day, starts, ends)
SELECT game, level, house_rules, deal, daily, strftime('%s', daily), strftime('%s', daily, '+1 day')
FROM games WHERE reward = 'ranking' AND deal IS NOT NULL AND strftime('%s', daily) IS NOT NULL
GROUP BY daily, game;
UPDATE games SET contest = (SELECT id FROM contests WHERE day = daily AND game = games.game)
WHERE reward = 'ranking';

-- Whose game an imported record says it is, if that is somebody else.
ALTER TABLE games ADD played_by TEXT;

-- A friend's game, which came in a link.
CREATE TABLE challenges (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    player INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    mark INTEGER NOT NULL,       -- tells the games of one deal apart, so that each counts once
    name TEXT NOT NULL,          -- the friend's; it may be empty
    game TEXT NOT NULL,
    level INTEGER,
    house_rules TEXT NOT NULL,
    cards TEXT NOT NULL,
    deal INTEGER,
    daily TEXT,
    won INTEGER NOT NULL,
    moves INTEGER NOT NULL,
    seconds REAL NOT NULL,
    helped INTEGER NOT NULL,
    again INTEGER NOT NULL,      -- the friend had played these cards before
    received REAL NOT NULL,
    record TEXT NOT NULL
);
CREATE INDEX challenges_by_cards ON challenges (player, substr(cards, 1, 30));
CREATE INDEX challenges_by_time ON challenges (player, received);

-- What the coach made of the games that were last shared or compared. It can be worked out again.
CREATE TABLE courses (
    id INTEGER PRIMARY KEY,
    digest TEXT NOT NULL UNIQUE, -- of the game's record and the coach's version
    decisions TEXT NOT NULL      -- JSON
);
