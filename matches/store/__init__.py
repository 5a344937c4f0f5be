"""The archive: its database, record files and mirrors."""
