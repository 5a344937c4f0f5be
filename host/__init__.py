"""The session that hosts a match, and its front ends: the commands, the console, the bot and the desk."""

__version__ = "0.3.0"
