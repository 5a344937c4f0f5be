"""One module for each group of commands. Each command imports what it needs, so that none waits for the rest."""
