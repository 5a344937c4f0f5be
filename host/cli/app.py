"""The `dmhost` command."""

from __future__ import annotations

import os
import sys

from host import screen
from host.cli import commands
from host.errors import as_refusal
from host.plugins import loading
from rules import catalogue
from rules.events import Refusal

INTERRUPTED = 130


def main() -> None:
    screen.use_utf8()
    catalogue.add_source(loading.games)
    try:
        commands.run(sys.argv[1:])
    except KeyboardInterrupt:
        _stop_quietly(INTERRUPTED)
    except Exception as error:
        if screen.is_closed_pipe(error):
            _stop_quietly(1)
        _fail(as_refusal(error))


def _stop_quietly(status: int) -> None:
    """Exit without Python's complaint that it could not flush a closed pipe."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    sys.exit(status)


def _fail(refusal: Refusal) -> None:
    message = screen.without_names(refusal.message)
    if "--json" in sys.argv:
        details = {key: getattr(refusal, key) for key in ("faults", "entry") if hasattr(refusal, key)}
        screen.emit({"ok": False, "error": {"kind": refusal.kind, "message": message, "rule": refusal.rule}, **details})
    else:
        screen.say(message, "red", sys.stderr)
    sys.exit(1)
