"""Playthings of the Past, by Zero: summon pieces with cards, and march them to the enemy's rows."""

from rules.games.playthings.game import Playthings

GAME = Playthings
