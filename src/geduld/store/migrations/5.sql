-- A deal that a server has drawn in secret: a ranked deal of the day, or that of a race.
CREATE TABLE contests (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    game TEXT NOT NULL,
    level INTEGER,
    house_rules TEXT NOT NULL,
    deal INTEGER NOT NULL,
    day TEXT,                    -- the ISO date; NULL for a race
    starts REAL NOT NULL,
    ends REAL,                   -- the deal is secret until then; NULL while a race goes on
    stage TEXT,                  -- of a race: gathering, countdown, running or over
    rematch_of INTEGER
);
CREATE INDEX races ON contests (ends) WHERE day IS NULL;
CREATE UNIQUE INDEX contests_by_day ON contests (day, game) WHERE day IS NOT NULL;

-- Who is in a race. How each of them stands follows from their attempt.
CREATE TABLE racers (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    contest INTEGER NOT NULL,
    player INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    gone INTEGER NOT NULL DEFAULT 0  -- has left it after its start
);
CREATE UNIQUE INDEX racers_by_race ON racers (contest, player);
CREATE INDEX racers_by_player ON racers (player);

-- The contest whose cards a game has. A player's attempt is the game of the origin daily or random.
ALTER TABLE games ADD contest INTEGER;
CREATE INDEX attempts ON games (contest, player)
    WHERE contest IS NOT NULL AND origin IN ('daily', 'random');

-- A day that has ranked games keeps the deal that they were played on.
INSERT INTO contests (game, level, house_rules, deal, day, starts, ends)
SELECT game, level, house_rules, deal, daily, strftime('%s', daily), strftime('%s', daily, '+1 day')
FROM games WHERE reward = 'ranking' AND deal IS NOT NULL AND strftime('%s', daily) IS NOT NULL
GROUP BY daily, game;

-- A day's ranking closes at its end. An attempt that is still open then loses its reward.
CREATE INDEX open_attempts ON games (daily)
    WHERE outcome IS NULL AND reward = 'ranking' AND revealed IS NULL;
DROP INDEX ranked_wins;
CREATE INDEX ranked_wins ON games (contest, (helped OR shuffled), seconds, player)
    WHERE outcome = 'won' AND reward = 'ranking' AND revealed IS NULL;
CREATE INDEX unplaced_attempts ON games (contest, revealed, outcome, player)
    WHERE contest IS NOT NULL AND origin = 'daily'
    AND (outcome IS NOT 'won' OR reward IS NULL OR revealed IS NOT NULL);
CREATE INDEX banned_players ON players (id) WHERE banned;

-- A player's ranked attempts in one week. Triggers keep it, so that a ranking adds nothing up.
CREATE TABLE weeks (
    player INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    monday TEXT NOT NULL,        -- the ISO date
    game TEXT NOT NULL,
    points INTEGER NOT NULL,     -- 2 for a win, or 1 with help or a shuffle
    wins INTEGER NOT NULL,
    tried INTEGER NOT NULL,
    seconds REAL NOT NULL,       -- of the wins
    PRIMARY KEY (player, monday, game)
) WITHOUT ROWID;
CREATE INDEX weeks_by_points ON weeks (monday, game, points DESC, seconds, player, wins, tried);
CREATE TRIGGER week_of_changed_attempt AFTER UPDATE OF contest, outcome ON games
WHEN new.contest IS NOT NULL AND new.origin = 'daily' BEGIN
    REPLACE INTO weeks
    SELECT player, date(daily, 'weekday 0', '-6 days') AS monday, game,
        total(won * (2 - aided)), total(won), count(*), total(won * seconds)
    FROM (
        SELECT player, daily, game, seconds, helped OR shuffled AS aided,
            outcome IS 'won' AND reward IS 'ranking' AND revealed IS NULL AS won
        FROM games INDEXED BY games_by_day
        WHERE player = new.player AND game = new.game AND contest IS NOT NULL AND origin = 'daily'
        AND daily BETWEEN date(new.daily, 'weekday 0', '-6 days') AND date(new.daily, 'weekday 0')
    ) WHERE monday IS NOT NULL GROUP BY monday;
END;
CREATE TRIGGER week_of_new_attempt AFTER INSERT ON games
WHEN new.contest IS NOT NULL AND new.origin = 'daily' BEGIN
    UPDATE games SET contest = new.contest WHERE id = new.id;  -- which runs the trigger above
END;

-- The ranked games join their days, and so their weeks. A win after its day has no place.
UPDATE games SET
    contest = (SELECT id FROM contests WHERE day = daily AND game = games.game),
    reward = CASE
        WHEN outcome = 'won' AND revealed IS NULL AND date(touched, 'unixepoch') > daily THEN NULL
        ELSE reward
    END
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
