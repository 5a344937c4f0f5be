"""Any failure, as a refusal in plain words."""

import os
from pathlib import Path
from traceback import walk_tb

from matches.files.text_files import os_error_text
from rules.events import Refusal

PLUG_IN = "dmhost_game_"
"""How the name of a plug-in's module begins."""


def as_refusal(error: Exception) -> Refusal:
    if isinstance(error, Refusal):
        return error
    if isinstance(error, OSError):
        return Refusal("storage", f"Cannot use {error.filename or 'a file'}: {os_error_text(error)}.")
    if os.environ.get("DMHOST_DEBUG"):
        raise error
    return Refusal("fault", f"A fault in dmhost or in the game's code stopped this: {error_and_place(error)}.")


def error_and_place(error: BaseException) -> str:
    """The error, with the file and line that raised it. A plug-in's own line is preferred to any that it called."""
    frames = list(walk_tb(error.__traceback__))
    own = [each for each in frames if each[0].f_globals.get("__name__", "").startswith(PLUG_IN)]
    # A syntax error names its own place.
    where = ""
    if frames and not isinstance(error, SyntaxError):
        frame, line = (own or frames)[-1]
        where = f" (in {Path(frame.f_code.co_filename).name}, line {line})"
    return f"{type(error).__name__}: {error}{where}"
