"""Exercises: guided games, a player's own costly decisions, drills and endgames.

An exercise is a saved game whose first moves are given. Its name says which kind it is.
"""
