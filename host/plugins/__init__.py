"""Games of a host's own: starting one, loading it, and checking it."""
