"""How pieces and cards are drawn."""
