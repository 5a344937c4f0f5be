"""One grammar of moves. A step declares the shape of its moves, and all the rest comes from that.

`strict` parses canonical text, for replays. `exact` reads a message of which all is a move. `proposer` finds the likely
move in any other. `listing` gives the legal moves, random ones and the help. None of them knows a game.
"""
