raise ImportError("the tests leave the clipboard alone")
