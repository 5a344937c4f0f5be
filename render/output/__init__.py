"""A picture as a PNG, a GIF, tiles for a page, or terminal text."""
