# A duel of use-once cards. The table checks and spends each card, and you say who wins it.
title: Card Duel
rules: |
  Each player has the cards 1 to 7, and plays each once.
  In each round, both play a card in private. The higher card scores 1, except that a 1 beats a 7.
  After seven rounds, more points wins.
piles:
  hand: {cards: 1-7}
turns: simultaneous
submission: card from hand
turn_seconds: 60
shortcuts:
  dmo-scores: /award dmo 1
  ec-scores: /award ec 1
