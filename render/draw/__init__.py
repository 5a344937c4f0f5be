"""The marks on a board: pieces, fills, lines and labels."""
