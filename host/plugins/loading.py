"""Games from a host's own Python files, and from installed packages. A faulty one stops nothing else."""

from __future__ import annotations

import re
import sys
from collections.abc import Callable, Iterator, Mapping
from contextlib import redirect_stdout
from functools import cache, partial
from importlib.metadata import entry_points
from pathlib import Path
from types import ModuleType

from host import screen
from host.errors import PLUG_IN, error_and_place
from host.folders import games_folder, plug_in_id
from matches.files.text_files import LARGEST_RECORD, read_text
from matches.record.names import is_id
from rules import catalogue
from rules.game import AnyGame, Game
from rules.rulebook import COMMON, parse_page

ENTRY_POINTS = "dmhost.games"


def games() -> Mapping[str, type[AnyGame]]:
    return loaded(games_folder())[0]


@cache
def loaded(folder: Path) -> tuple[dict[str, type[AnyGame]], list[str]]:
    """The games by id, and a fault for each plug-in that was left out."""
    found: dict[str, type[AnyGame]] = {}
    misnamed = sorted(path for path in folder.glob("[!_.]*") if re.search(r"(?i:\.py)\.\w+$|\.PY$", path.name))
    faults = [f"{path} was left out, since a plug-in's name ends in .py. Rename it." for path in misnamed]
    for game_id, source, load in _candidates(folder):
        try:
            if not is_id(game_id) or game_id in (*catalogue.shipped_ids(), COMMON, catalogue.REPORTED, *found):
                raise ValueError(f"its id, {game_id}, is taken or is not made of small letters, digits and dashes")
            with redirect_stdout(sys.stderr):
                found[game_id] = _game_in(load())
        except (Exception, SystemExit) as error:
            faults.append(f"The plug-in {source} was left out. {error_and_place(error)}.")
    screen.warn(*faults)
    return found, faults


def _candidates(folder: Path) -> Iterator[tuple[str, str, Callable[[], object]]]:
    for path in sorted(folder.glob("[!_.]*.py")):
        yield plug_in_id(path), str(path), partial(_run, path)
    for point in entry_points(group=ENTRY_POINTS):
        yield point.name, point.value, point.load


def _run(path: Path) -> object:
    # Dataclasses and pydantic look a class's module up by name.
    module = sys.modules[PLUG_IN + path.stem] = ModuleType(PLUG_IN + path.stem)
    module.__file__ = str(path)
    exec(compile(read_text(path, LARGEST_RECORD), str(path), "exec", dont_inherit=True), vars(module))
    return module


def _game_in(loaded: object) -> type[AnyGame]:
    game = getattr(loaded, "GAME", loaded)
    if not (isinstance(game, type) and issubclass(game, Game)):
        raise TypeError("it must set GAME to a subclass of Game")
    lacking = set(game.__abstractmethods__)
    if game.shape is Game.shape:
        lacking |= {"shape"} if not hasattr(game, "read") else {"moves"} if game.moves is Game.moves else set()
    if lacking:
        raise TypeError(f"{game.__name__} lacks {', '.join(sorted(lacking))}")
    if vars(game).get("__dataclass_fields__") is None:
        raise TypeError(f"{game.__name__} needs @dataclass(frozen=True, kw_only=True) above it")
    game.setup_model().model_rebuild()
    parse_page(game.page)
    return game
