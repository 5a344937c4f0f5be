"""What a player's message is: a move, probably one move, chat, or something unclear.

A game's own reader is strict. These modules stand around it, and know no game: `outright` finds the move in a message
that has only one reading, `talk` knows chat, and `proposals` finds the likely move in the rest.
"""
