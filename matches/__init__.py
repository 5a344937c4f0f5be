"""The record: entries, the archive, replay and verification."""
