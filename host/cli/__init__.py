"""The commands: each a thin layer, which loads what it needs only when it runs."""
