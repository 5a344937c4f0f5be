"""Backups, hand-overs and the mirror: all that a match needs on another computer."""
