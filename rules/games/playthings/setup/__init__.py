"""What a host may set, and the decks."""
