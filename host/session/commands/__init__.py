"""The host's commands: their one table, and a handler for each."""
