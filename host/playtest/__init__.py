"""The computer's players, practice against them, and the report of their matches against each other.

players    the two players: random, and search, whose tree search is in `search`
solving    who wins a small game with perfect play
self_play  one match between two of them; `processes` spreads matches over the cores
run        a whole playtest, whose results `report` puts into figures and sentences
story      one match in three columns; `page` is all of it as one file
practice   a person against the computer
"""
