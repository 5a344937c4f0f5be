"""An entry as words and pictures, in each chat platform's dialect."""
