"""Setups as hosts give them: files and spreadsheets."""
