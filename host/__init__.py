"""The command line and the live console: reads lines, prints answers and words posts."""
