"""Discord: webhooks, and the channels that they post to."""
