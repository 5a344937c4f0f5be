"""A record played again under the rules: positions, corrections and verification."""
