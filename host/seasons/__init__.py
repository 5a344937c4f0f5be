"""Changes that run across matches, for the commands and the desk alike: people, and results from elsewhere."""
