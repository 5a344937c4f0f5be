# Placing stones on hexes. The table places each stone, and you count at the end.
title: Hex Groups
rules: |
  Take turns to place a stone on an empty hex.
  When the board is full, the player with the largest group of touching stones wins.
  If those are equal, the group that holds the gold hex decides.
board: hex 3
submission: cell
turn_seconds: 60
start: /paint c3 gold
