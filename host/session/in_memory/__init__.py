"""Matches that are played only in memory: examples, what-ifs, and those rebuilt from a chat log."""
