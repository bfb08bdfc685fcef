"""Internal. The rules of the games: pure, with no input, output or wording."""
