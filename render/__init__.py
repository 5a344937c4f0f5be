"""A scene in; PNG, GIF or terminal text out. Knows no game."""
