"""The desk: a page in the browser that shows a session's data, and gives it the host's lines."""
