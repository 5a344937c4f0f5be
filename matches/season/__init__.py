"""People, episodes and standings, across matches."""
