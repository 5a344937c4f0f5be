"""A working plug-in to edit: the starter, or a shipped game that is written as any plug-in could be."""

from __future__ import annotations

import re
from importlib.resources import files
from textwrap import indent

from rules import catalogue

STARTER = "starter"

_OTHER_IMPORT = re.compile(r"^(?:from|import) (?!rules\.api )(?:rules|host|render|matches)\b", re.MULTILINE)
_GAME_CLASS = re.compile(r'^class \w+\(Game\[.*\n(?:    """(?s:.*?)"""\n\n)?', re.MULTILINE)


def sources() -> dict[str, str]:
    """The code of each, with its rule page inside it."""
    found = {STARTER: (files("rules.starter") / "buried_coin.py").read_text(encoding="utf-8")}
    for game in catalogue.shipped_ids():
        module = files("rules.games") / f"{game.replace('-', '_')}.py"
        if module.is_file() and not _OTHER_IMPORT.search(code := module.read_text(encoding="utf-8")):
            found[game] = _with_page(code, (files("rules") / "pages" / f"{game}.md").read_text(encoding="utf-8"))
    return found


def renamed(code: str, game_id: str) -> str:
    title = game_id.replace("-", " ").title()
    return re.sub(r'(page = """\n +# ).*', rf"\g<1>{title}", code, count=1)


def _with_page(code: str, page: str) -> str:
    quoted = page.replace("\\", "\\\\").replace("Designer: ", "Designer: you, after ")
    return _GAME_CLASS.sub(lambda head: f'{head[0]}    page = """\n{indent(quoted, " " * 8)}    """\n\n', code, count=1)
