"""A table of people and their results in past contests, for a game whose pieces are those people."""
