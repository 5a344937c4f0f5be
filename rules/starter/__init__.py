"""The game that `dmhost scaffold` copies, and that the guide to plug-ins shows."""
