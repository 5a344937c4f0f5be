"""A starter or a draft, put in the games folder under a name of the host's own."""

from __future__ import annotations

from pathlib import Path

from host.folders import games_folder
from host.scripts.finding import STARTERS, own_scripts, starter_text
from matches.files.text_files import write_atomically
from matches.record.names import is_id
from rules import catalogue
from rules.events import Refusal
from rules.script_id import SUFFIX

FIRST_STARTER = "sealed-bids"


def write_script(game_id: str, starter: str) -> Path:
    """No file is ever written over."""
    return keep_script(game_id, starter_text(starter))


def keep_script(game_id: str, text: str, replaces: bool = False) -> Path:
    """Any starter's pictures that it names are put beside it. A script that it `replaces` is set aside, not lost."""
    earlier = own_scripts().get(game_id) if replaces else None
    path = earlier or games_folder() / f"{game_id}{SUFFIX}"
    if not is_id(game_id):
        raise Refusal("usage", f"“{game_id[:40]}” cannot be a game's id. Use small letters, digits and dashes.")
    is_taken = game_id in (*catalogue.game_ids(), *own_scripts(), "common", catalogue.REPORTED) or path.exists()
    if is_taken and not earlier:
        raise Refusal("usage", f"There is already a game or a file called {game_id}. Choose another name.")
    if earlier and earlier.read_bytes() != text.encode():
        write_atomically(path.with_name(f"_{game_id}-earlier{SUFFIX}"), earlier.read_bytes())
    write_atomically(path, text.encode())
    for picture in STARTERS.glob("*.png"):
        if picture.name in text and not (path.parent / picture.name).exists():
            write_atomically(path.parent / picture.name, picture.read_bytes())
    return path
