"""Reading a game script from a file, as people really save one."""

from __future__ import annotations

import re
from pathlib import Path

from matches.files.text_files import read_text
from matches.record.names import cleaned
from rules.script_id import SUFFIX, ScriptId
from rules.scripts.limits import LARGEST_SCRIPT

_FENCED = re.compile(r"^```[\w+-]*[ \t]*\n(.*?)^```", re.MULTILINE | re.DOTALL)

FOLDERS: dict[str, Path] = {}
"""Where each script's text was last read from. A record must not say, and yet the script's pictures lie there."""


def read_script(path: Path) -> ScriptId:
    # As UTF-16, a script has two bytes to a character.
    script = ScriptId(name_of(path), as_a_script(read_text(path, 4 * LARGEST_SCRIPT)))
    FOLDERS[script.text] = path.absolute().parent
    return script


def as_a_script(saved: str) -> str:
    """Undo what a paste from a chat or an assistant adds. Every line keeps its number."""
    text = cleaned(saved).replace("\xa0", " ")
    blocks = [] if text.lstrip().startswith(('"""', "'''")) else list(_FENCED.finditer(text))
    if block := max(blocks, key=lambda found: len(found[1]), default=None):
        return "\n" * text.count("\n", 0, block.start(1)) + block[1]
    return text


def name_of(path: Path) -> str:
    return re.sub(r"(?i)\.game(?:\.txt)?$", "", path.name) if SUFFIX in path.name.lower() else path.stem
