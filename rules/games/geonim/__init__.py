"""Geonim, by Zero: cover the triangles of an outline, and place the last piece."""

from rules.games.geonim.game import Geonim

GAME = Geonim
