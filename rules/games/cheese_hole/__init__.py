"""Cheese Hole, by ItzShaun: drop tetrominoes to shut in holes, without filling a row or reaching the ceiling."""

from rules.games.cheese_hole.game import CheeseHole

GAME = CheeseHole
