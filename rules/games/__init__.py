"""One module or package for each game, named after its id, with the game's class as `GAME`."""
