"""Turns plans into aims and reasons, and names the cards that block a lost position."""
