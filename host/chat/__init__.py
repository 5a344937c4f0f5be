"""Discord: the bot, webhooks, and saved channels."""
