"""Any failure, as a refusal in plain words."""

import os
from pathlib import Path
from traceback import extract_tb

from matches.textfiles import why
from rules.events import Refusal


def as_refusal(error: Exception) -> Refusal:
    if isinstance(error, Refusal):
        return error
    if isinstance(error, OSError):
        return Refusal("storage", f"Cannot use {error.filename or 'a file'}: {why(error)}.")
    if os.environ.get("DMHOST_DEBUG"):
        raise error
    return Refusal("fault", f"A fault in dmhost or in the game's code stopped this: {error_and_place(error)}.")


def error_and_place(error: BaseException) -> str:
    frames = extract_tb(error.__traceback__)
    # A syntax error names its own place.
    has_place = frames and not isinstance(error, SyntaxError)
    where = f" in {Path(frames[-1].filename).name}, line {frames[-1].lineno}" if has_place else ""
    return f"{type(error).__name__}: {error}{where}"
