"""The games. Nothing here touches files, the clock, global randomness or a screen."""
