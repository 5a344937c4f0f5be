# A quiz race. Ask with /say or /picture, and the table takes whoever answers first.
title: Quiz Race
rules: |
  The host asks a question, and the first answer is taken.
  A right answer scores 1. After a wrong one, the opponent alone may answer.
  The first to 5 wins.
turns: any
shortcuts:
  dmo-right: /award dmo 1; /round
  ec-right: /award ec 1; /round
  dmo-wrong: /say That is wrong; /turn ec
  ec-wrong: /say That is wrong; /turn dmo
start: /round
