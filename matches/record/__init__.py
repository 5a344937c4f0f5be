"""What a record holds: its entries, their receipts and their YAML."""
