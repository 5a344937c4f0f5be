"""The `dmhost` command."""

from __future__ import annotations

import os
import sys
from itertools import pairwise
from pathlib import Path

from host import screen
from host.errors import as_refusal
from host.plugins import loading
from rules import catalogue
from rules.events import Refusal

INTERRUPTED = 130


def main() -> None:
    screen.use_utf8()
    catalogue.add_source(loading.games)
    try:
        _submit_if_plain(sys.argv[1:])
        from host.cli import commands

        commands.run(sys.argv[1:])
    except KeyboardInterrupt:
        _stop_quietly(INTERRUPTED)
    except Exception as error:
        if screen.is_closed_pipe(error):
            _stop_quietly(1)
        _fail(as_refusal(error))


def _submit_if_plain(arguments: list[str]) -> None:
    """Scripts run `submit` for every line, so its usual form does not wait for typer to load."""
    match [word for word in arguments if word not in ("--json", "--no-images")]:
        case ["submit", match_id, line]:
            archive = None
        case ["submit", match_id, line, "--archive", folder] if ("--archive", folder) in pairwise(arguments):
            archive = Path(folder)
        case _:
            return
    if arguments[0] == "submit" and not match_id.startswith("-") and not line.startswith("-"):
        from host.cli.consoles import submit_line

        sys.exit(submit_line(archive, match_id, line, "--no-images" not in arguments, "--json" in arguments))


def _stop_quietly(status: int) -> None:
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
