"""Cards, opening choices and turns as players write them."""
