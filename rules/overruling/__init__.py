"""The host's last word in any game.

A position is laid out on a table, the table's own commands change that, and the game makes a position of the result.
"""
