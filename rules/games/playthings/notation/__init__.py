"""Reading turns as players write them."""
