"""A theme's colours, font and art, and people's faces."""
