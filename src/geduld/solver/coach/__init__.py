"""Plans moves and estimates the win chance, from the cards that the player has seen."""
