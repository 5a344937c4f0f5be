"""What a turn may do, what it costs, and how it is carried out."""
