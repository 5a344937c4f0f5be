"""What waits to be posted and to whom, and the clock that starts when it has gone."""
