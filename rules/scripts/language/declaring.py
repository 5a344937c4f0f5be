"""Settings and examples."""

from __future__ import annotations

from typing import Any

from rules.scripts.language.people import require_player
from rules.scripts.language.run import RUN, quoted


def setting(key: Any, default: Any, help: Any = "", secret: Any = False) -> Any:
    if RUN.declarations is not None:
        RUN.declarations.append(("setting", RUN.line, [key, default, help, secret]))
    return RUN.settings.get(key, default)


def example(
    title: Any, lines: Any, settings: Any = None, winner: Any = None, scores: Any = None, refused: Any = False
) -> None:
    if RUN.declarations is None:
        return
    if not isinstance(lines, (list, tuple)) or not all(isinstance(line, str) for line in lines):
        raise TypeError(f'An example\'s lines are a list of texts such as "dmo: 5", and not {quoted(lines)}')
    if settings is not None and not isinstance(settings, dict):
        raise TypeError(f"An example's settings are a dict, and not {quoted(settings)}")
    if winner is not None:
        require_player(winner, "An example's winner")
    if scores is not None and not (isinstance(scores, (list, tuple)) and len(scores) == 2):
        raise TypeError(f"An example's scores are (the dmo's, the ec's), and not {quoted(scores)}")
    declared = [str(title), list(lines), settings or {}, winner and winner._seat, scores, bool(refused)]
    RUN.declarations.append(("example", RUN.line, declared))
