# A hidden maze. Move the walls in `start` before you use it: anyone can read this file.
title: Dark Maze
rules: |
  Some cells are walls, and nobody can see them. Take turns to step up, down, left or right.
  If you step into a wall, you stay where you are, and the wall is shown. The first to reach the gold cell wins.
board: 7x7
turn_seconds: 60
start: |
  /put a7 dmo
  /put g7 ec
  /paint d1 gold "Exit"
  /put b6 f6 d5 a4 c4 e4 g4 d3 b2 f2 wall colour=black shape=square unseen
