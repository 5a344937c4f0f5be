"""The terminal: the prompt, piped input, the wizard and the clipboard."""
