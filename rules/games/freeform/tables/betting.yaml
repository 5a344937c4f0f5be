# A betting game. Players write what they like, and you move the chips.
title: One Card Bet
rules: |
  Each player has 15 chips. In each hand, both pay 1 to the pot and get one card of 1 to 6, which only they see.
  Take turns to raise, call or fold. After a call, the higher card takes the pot; on equal cards the pot stays.
  Whoever cannot pay for a hand loses.
counters:
  chips: {start: 15}
  pot: {shared: true}
piles:
  deck: {shared: true, cards: 1-6 x2, shuffled: true, seen_by: host}
  hand: {seen_by: owner}
turn_seconds: 60
shortcuts:
  new-hand: /round; /reset both hand; /reset deck; /pay 1 both chips to pot; /deal 1 deck to both hand
  showdown: /reveal both hand
  dmo-takes: /pay all pot to dmo chips
  ec-takes: /pay all pot to ec chips
