"""Looking back: the log, explanations and verification."""
