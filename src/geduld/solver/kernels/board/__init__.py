"""The board that serves every game: its cards, moves, prunings and lines."""
