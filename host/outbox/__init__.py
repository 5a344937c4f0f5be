"""What waits to be posted and to whom, and the one loop that delivers it."""
