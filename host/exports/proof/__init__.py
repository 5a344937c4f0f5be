"""The proof: one offline page with which a player checks a finished match."""
