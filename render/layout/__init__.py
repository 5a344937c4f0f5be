"""Where boards, panels and keys go in a whole picture."""
