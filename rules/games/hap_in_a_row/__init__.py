"""Hap in a Row, by Zero: place symbols, and spot the Haps that the opponent's symbols complete."""

from rules.games.hap_in_a_row.game import HapInARow

GAME = HapInARow
