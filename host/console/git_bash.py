"""What Git Bash does to a Windows program."""

import os
import re

ADVICE = "Git Bash hides the keyboard, so lines are read one by one. For the live console, use PowerShell, or the desk."
_ITS_ROOT = re.compile(r"[A-Za-z]:/(?:[^/:]+/)*?(?:\w*Git|git/[^/]+|msys\d*)/(?=[a-z])")


def hides_the_keyboard() -> bool:
    """Its window gives a program a pipe."""
    return "MSYSTEM" in os.environ and os.environ.get("TERM_PROGRAM") == "mintty"


def as_meant(argument: str) -> str:
    """It takes `/undo` for a path, and hands over `C:/Program Files/Git/undo`."""
    root = _ITS_ROOT.match(argument) if "MSYSTEM" in os.environ else None
    return f"/{argument[root.end() :]}" if root else argument
