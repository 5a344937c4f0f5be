"""Maths Matters, by Zero: spot the three numbers that are missing, and set a target that they cannot reach."""

from rules.games.maths_matters.game import MathsMatters

GAME = MathsMatters
