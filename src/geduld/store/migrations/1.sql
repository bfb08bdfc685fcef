-- A released migration never changes. The next one is 2.sql, and so on.

CREATE TABLE players (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    kind TEXT NOT NULL,          -- local, account or guest
    name TEXT NOT NULL,
    key TEXT NOT NULL UNIQUE,    -- the name as it is compared
    password TEXT,               -- an Argon2 hash
    banned INTEGER NOT NULL DEFAULT 0,
    current_game INTEGER,        -- the game on the player's table, if any
    seen REAL NOT NULL           -- the last sign-in, in seconds since 1970
);

CREATE TABLE settings (
    player INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    name TEXT NOT NULL,
    value TEXT NOT NULL,
    PRIMARY KEY (player, name)
) WITHOUT ROWID;

CREATE TABLE logins (
    token_hash TEXT PRIMARY KEY,
    player INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    expires REAL NOT NULL
) WITHOUT ROWID;
CREATE INDEX logins_by_player ON logins (player);

CREATE TABLE games (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    player INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    game TEXT NOT NULL,
    level INTEGER,
    deal INTEGER,
    cards TEXT NOT NULL,         -- as in a record
    daily TEXT,                  -- the ISO date, for a deal of the day
    outcome TEXT,                -- won, lost or untouched; NULL while the game is open
    barred TEXT,                 -- why the game earns no EP
    helped INTEGER NOT NULL,     -- undo, a hint or a verdict was used
    shuffled INTEGER NOT NULL,
    steps INTEGER NOT NULL,      -- how many steps are in force; later ones wait for redo
    moves INTEGER NOT NULL,
    revision INTEGER NOT NULL,   -- counts the changes of position and outcome
    seconds REAL NOT NULL,
    points INTEGER NOT NULL,
    touched REAL NOT NULL        -- the time of the last revision
);
CREATE INDEX games_by_deal ON games (player, game, deal);
CREATE INDEX games_with_points ON games (player, points) WHERE points > 0;
CREATE INDEX games_by_day ON games (daily) WHERE daily IS NOT NULL;

CREATE TABLE steps (
    game INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    number INTEGER NOT NULL,     -- from 0
    moves TEXT NOT NULL,         -- as in a record; undone and redone together
    PRIMARY KEY (game, number)
) WITHOUT ROWID;
