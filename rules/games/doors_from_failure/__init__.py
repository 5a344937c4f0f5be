"""Doors From Failure, by Zero: race through a maze while your opponent, unseen, puts doors in your way."""

from rules.games.doors_from_failure.race import Race

GAME = Race
