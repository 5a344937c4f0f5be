"""Theme files: reading one with its pictures, and writing one to edit."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from difflib import get_close_matches
from pathlib import Path
from typing import Any

from host.setups.setup_files import read_yaml
from render.theme.look import RGB, THEMES, Look, Photo, Typeface, art_key
from rules.events import Refusal
from rules.wording import listed

FILE = "theme.yaml"
ART = "art"
MOST_ART = 200
SIDES = {"logo": 260, "background": 550, "art": 192}
"""The longest side, in pixels, of the copy that is drawn from."""
KEYS = ("base", "colours", "font", "bold_font", "logo", "background", "art")
MEANINGS = {
    "backdrop": "behind everything",
    "caption": "the caption and the footer",
    "card": "the players' cards",
    "cell": "the board",
    "grid": "the lines between cells",
    "accent": "the turn, the last move and the player to move",
    "dmo": "the DMO's pieces. Keep one player dark and the other light",
    "ec": "the EC's pieces",
    "water": "ground that nobody may enter",
    "wood": "neutral pieces",
}


def located(given: str) -> str:
    """A shipped theme's name, or the whole path of a theme's file."""
    path = Path(given.strip().strip('"')).expanduser()
    if given.lower() in THEMES and not path.is_file():
        return given.lower()
    path = path / FILE if path.is_dir() else path
    if not path.is_file():
        raise Refusal("usage", f"There is no theme at {path}. The shipped ones are {listed(THEMES)}.")
    return str(path.resolve())


def read_theme(given: str) -> Look:
    """A shipped theme, or the one in a file, as a Look."""
    if (found := located(given)) in THEMES:
        return Look(THEMES[found])
    data = read_yaml(path := Path(found), has_colours=True) or {}
    if not isinstance(data, dict):
        raise Refusal("usage", f"{path} is not a theme: it should hold lines such as “key: value”.")
    return _Reader(path).look({str(key).lower().replace("color", "colour"): data[key] for key in data})


class _Reader:
    """Reads a theme's keys, and collects every fault before it refuses."""

    def __init__(self, path: Path) -> None:
        self.path, self.faults = path, list[str]()

    def look(self, data: dict[str, Any]) -> Look:
        self._require_known(data, KEYS, "key")
        base = str(data.get("base") or "default").lower()
        self._require_known([base], THEMES, "base theme")
        colours = dict(THEMES.get(base, THEMES["default"]))
        given = {str(key).lower(): value for key, value in self._mapping(data, "colours").items()}
        self._require_known(given, colours, "colour")
        for key, value in given.items():
            with self._collecting_faults(f"colours.{key}"):
                colours[key] = colour_in(value)
        logo, background = (self._picture(key, key, data.get(key)) for key in ("logo", "background"))
        look = Look(colours, self._typeface(data), logo, background, dict(self._art(data)))
        if self.faults:
            raise Refusal("usage", "\n".join([f"{self.path} cannot be used:", *(f"- {f}" for f in self.faults[:30])]))
        return look

    @contextmanager
    def _collecting_faults(self, key: str) -> Iterator[None]:
        try:
            yield
        except Refusal as refusal:
            self.faults.append(f"{key}: {refusal.message}")

    def _require_known(self, given: Any, known: Any, what: str) -> None:
        for key in (key for key in given if key not in known):
            close = get_close_matches(key, known, 1)
            advice = f"Did you mean {close[0]}?" if close else f"Choose from {listed(known)}."
            self.faults.append(f"There is no {what} “{key[:40]}”. {advice}")

    def _mapping(self, data: dict[str, Any], key: str) -> dict[Any, Any]:
        if isinstance(found := data.get(key) or {}, dict):
            return found
        self.faults.append(f"{key}: it should hold lines such as “name: value”, indented below it.")
        return {}

    def _beside(self, name: object) -> Path:
        return self.path.parent / str(name).strip().replace("\\", "/")

    def _picture(self, key: str, kind: str, name: object) -> Photo | None:
        with self._collecting_faults(key):
            return small_copy(self._beside(name), SIDES[kind]) if name else None
        return None

    def _art(self, data: dict[str, Any]) -> Iterator[tuple[str, Photo]]:
        named: dict[Any, Any] = {}
        if isinstance(folder := data.get(ART) or ART, str):
            # The usual folder need not be there.
            with self._collecting_faults(ART) if folder != ART else suppress(Refusal):
                named = {path.stem: path for path in pictures_in(self._beside(folder))}
        else:
            named = self._mapping(data, ART)
        if len(named) > MOST_ART:
            self.faults.append(f"art: there are {len(named)} pictures, and the limit is {MOST_ART}.")
            return
        for name, file in named.items():
            if photo := self._picture(f"art.{name}", ART, file):
                yield art_key(str(name)), photo

    def _typeface(self, data: dict[str, Any]) -> Typeface:
        found = {}
        for key in (key for key in ("font", "bold_font") if data.get(key)):
            with self._collecting_faults(key):
                found[key] = _font(str(data[key]), self._beside(data[key]))
        regular = found.get("font") or found.get("bold_font") or Typeface()
        bold = found.get("bold_font", regular)
        return Typeface(regular.regular, bold.bold or bold.regular)


def _font(name: str, path: Path) -> Typeface:
    from render.text import typefaces

    if path.is_file():
        if not typefaces.is_font(str(path)):
            raise Refusal("usage", f"{path} is no font. Use a .ttf or .otf file.")
        return Typeface(str(path))
    if found := typefaces.family(name):
        return found
    raise Refusal("usage", f"“{name[:60]}” is neither a file beside the theme nor a font on this computer.")


def installed_font(name: str) -> Typeface:
    from render.text import typefaces

    if not (found := typefaces.family(name.strip())):
        raise Refusal("usage", f"There is no font “{name[:60]}” on this computer.")
    return Typeface(found.regular, found.bold or found.regular)


def colour_in(value: object) -> RGB:
    from PIL import ImageColor

    for written in (str(value).strip(), str(value).replace(" ", ""), f"#{value}" if len(str(value)) == 6 else ""):
        with suppress(ValueError):
            red, green, blue = (min(255, level) & ~3 for level in ImageColor.getrgb(written)[:3])
            return red, green, blue
    raise Refusal("usage", f'“{str(value or "")[:40]}” is no colour. Write one such as "#1c2430" or navy.')


def pictures_in(folder: Path) -> list[Path]:
    from render.theme.photos import SUFFIXES

    if not folder.is_dir():
        raise Refusal("usage", f"There is no folder {folder}.")
    return sorted(p for p in folder.iterdir() if p.suffix.lower() in SUFFIXES and not p.name.startswith("."))


def small_copy(path: Path, side: int) -> Photo:
    from render.theme import photos

    return photos.small_copy(path, side)


def template(base: str) -> str:
    def line(name: str, rgb: RGB) -> str:
        written = f'  {name}: "#{bytes(rgb).hex()}"'
        return f"{written:<23}  # {MEANINGS[name]}" if name in MEANINGS else written

    colours = [line(name, rgb) for name, rgb in THEMES[base].items()]
    own, named = colours[: len(MEANINGS)], colours[len(MEANINGS) :]
    return "\n".join(
        [
            "# A theme for dmhost. Every line is optional, and files are looked for beside this one.",
            "# To see it:  dmhost preview GAME --theme theme.yaml -o preview",
            "# To use it:  dmhost config theme theme.yaml --season NAME   (and again after each change)",
            "",
            f"base: {base}  # whatever is left out is as in {listed(THEMES, 'or')}",
            "",
            "# Words are drawn in black or white, whichever can be read.",
            "colours:",
            *own,
            "  # Colours that games call by name:",
            *named,
            "",
            "# font: MyFont.ttf         # a file, or the name of a font on this computer",
            "# bold_font: MyFont-Bold.ttf",
            "# logo: logo.png           # beside the title",
            "# background: island.jpg   # behind everything, softened and faded into the backdrop's colour",
            "",
            "# A folder of pictures, each named after a piece, a card or a member of the cast, such as Knight.png.",
            f"art: {ART}",
            "",
        ]
    )
