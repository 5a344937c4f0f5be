"""A message or a command in, an entry committed, an answer out. No terminal, clipboard or network."""
