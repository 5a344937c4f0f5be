"""Freeform: a table for any other game. The host judges, and the tool seals, counts, draws and records."""

from rules.games.freeform.game import Freeform

GAME = Freeform
