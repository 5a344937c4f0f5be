"""What each command does to the table, and who is told what."""
