"""What each viewer may be told of a match, and of its corrections."""
