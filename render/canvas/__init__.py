"""What is drawn on: blocks, smooth masks, and where cells lie in pixels."""
