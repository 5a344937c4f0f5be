"""The script that a host means: a file, one in their games folder, or a starter."""

from __future__ import annotations

from importlib.resources import files
from pathlib import Path

from host.folders import games_folder
from host.setups.script_files import name_of, read_script
from rules import catalogue
from rules.events import Refusal
from rules.rulebook import Page
from rules.script_id import SUFFIX, ScriptId
from rules.wording import listed

STARTERS = Path(str(files("rules.scripts") / "starters"))
_SAVED_AS = (SUFFIX, f"{SUFFIX}.txt")
"""Notepad adds .txt, and Windows hides it."""


def game_named(name: str) -> str:
    """A game as the host named it: a ScriptId for a script's path or id, and otherwise the name itself."""
    if not name.lower().endswith(_SAVED_AS):
        return game_with_id(name)
    path = Path(name).expanduser()
    places = (path, Path(f"{path}.txt"), games_folder() / path, STARTERS / path)
    script = read_script(next((place for place in places if place.is_file()), path))
    script.is_path = True
    return script


def game_with_id(game_id: str) -> str:
    """The same for a name that may not be a path. A shipped game or a plug-in comes first, and a starter last."""
    if game_id in catalogue.shipped_ids():
        return game_id
    path = own_scripts().get(game_id) or starters().get(game_id)
    return read_script(path) if path and game_id not in catalogue.game_ids() else game_id


def own_scripts() -> dict[str, Path]:
    """Those in the games folder, by id."""
    paths = sorted(path for path in games_folder().glob("[!_.]*") if path.name.lower().endswith(_SAVED_AS))
    return dict(sorted({str(ScriptId(name_of(path), "")): path for path in reversed(paths)}.items()))


def starters() -> dict[str, Path]:
    return {name_of(path): path for path in sorted(STARTERS.glob(f"*{SUFFIX}"))}


def starter_text(name: str) -> str:
    if path := starters().get(name.lower().removesuffix(SUFFIX)):
        return path.read_text(encoding="utf-8")
    raise Refusal("usage", f"There is no starter “{name[:40]}”. Choose {listed(starters(), 'or')}.")


def own_pages() -> tuple[dict[str, Page], list[str]]:
    """The page of each script in the games folder, and a fault for each that was left out."""
    pages, faults = {}, []
    for game_id, path in own_scripts().items():
        try:
            if game_id in catalogue.game_ids():
                raise Refusal("usage", f"Another game has the id {game_id}. Rename it.")
            pages[game_id] = catalogue.page(read_script(path))
        except (Refusal, OSError) as fault:
            faults.append(f"{path} was left out. {fault}")
    return pages, faults


def starter_pages() -> dict[str, Page]:
    taken = {*own_scripts(), *catalogue.game_ids()}
    return {key: catalogue.page(read_script(path)) for key, path in starters().items() if key not in taken}
