"""Reading the commands that a host types."""
