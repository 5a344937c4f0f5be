"""The kinds of card, how their pieces move, and a player's cards."""
