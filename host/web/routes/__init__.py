"""The desk's requests, a module for each subject. `server.py` lists them."""
