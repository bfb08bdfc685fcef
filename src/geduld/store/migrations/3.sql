-- The setting winnable_only becomes the value 'winnable' of the setting difficulty. The difficulties
-- easy, medium and hard are winnable anyway, so they stay.
REPLACE INTO settings
SELECT player, 'difficulty', 'winnable' FROM settings
WHERE name = 'winnable_only' AND value = 'on' AND player NOT IN (
    SELECT player FROM settings WHERE name = 'difficulty' AND value IN ('easy', 'medium', 'hard')
);

DELETE FROM settings WHERE name = 'winnable_only';
