"""Judges a game's decisions, and finds the move that lost it."""
