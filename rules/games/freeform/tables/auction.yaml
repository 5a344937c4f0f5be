# A sealed auction. The table takes each bid from its sender's coins, and you hand over the lot.
title: Sealed Auction
rules: |
  Each player has 30 coins. Eight lots, worth 1 to 8, come up one at a time in a random order.
  Both bid in private, and both bids are spent. The higher bid takes the lot; on equal bids it is thrown away.
  After the last lot, the player whose lots are worth more wins.
counters:
  coins: {start: 30}
piles:
  stock: {shared: true, cards: 1-8, shuffled: true, seen_by: host}
  lot: {shared: true}
  won: {}
turns: simultaneous
submission: amount from coins
turn_seconds: 60
start: /deal 1 stock to lot
shortcuts:
  dmo-buys: /deal 1 lot to dmo won
  ec-buys: /deal 1 lot to ec won
  no-sale: /deal 1 lot
  next-lot: /deal 1 stock to lot
