"""Each awaited player's deadline, which the console, the desk, the posts, the bot and the ruling all read."""
