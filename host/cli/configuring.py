"""Commands that set this host's settings, and the look of their pictures."""

from dataclasses import asdict
from pathlib import Path
from typing import Annotated

from typer import Argument, BadParameter, Option

from host import archives, screen
from host.backups import mirror
from host.cli.options import ArchiveDir, AsJson
from host.settings import Settings, checked_key
from host.setups import kept_themes, themes
from matches.files.text_files import write_atomically
from matches.record.names import checked_detail
from render.theme.look import THEMES
from rules.events import Refusal


def config(
    key: Annotated[str | None, Argument(metavar="KEY", help="name, chat, posts, mirror or theme.")] = None,
    value: Annotated[str | None, Argument(metavar="VALUE", help='The new value; "" for the default.')] = None,
    season: Annotated[str | None, Option(metavar="NAME", help="With theme: give it to this season.")] = None,
    match: Annotated[str | None, Option("--match", metavar="MATCH", help="With theme: give it to this match.")] = None,
    archive: ArchiveDir = None,
    as_json: AsJson = False,
) -> None:
    """Show or change your settings: your name in records, your chat platform, a mirror folder and a theme.

    Example: dmhost config theme my-theme --season 3
    """
    folder = archives.archive_folder(archive)
    settings = Settings.load(folder)
    key = key and checked_key(key.lower())
    if season or match:
        if key != "theme" or value is None or (season and match):
            raise BadParameter("give one of --season and --match, as in: dmhost config theme FILE --season NAME")
        _give_theme(folder, value.strip(), season, match, as_json)
        return
    if key and value is not None:
        settings = _with_theme(settings, value, folder) if key == "theme" else settings.changed(key, value, folder)
        if key == "mirror":
            with archives.open_archive(folder) as opened:
                screen.warn(*mirror.update_all(opened))
    values = asdict(settings)
    if as_json:
        screen.emit({"ok": True, **values, "archive": str(folder)})
    elif key:
        screen.say(values[key] if value is None else f"{key}: {values[key] or 'none'}")
    else:
        screen.table(["Setting", "Value"], [*values.items(), ("(archive)", folder)])


def _with_theme(settings: Settings, given: str, folder: Path) -> Settings:
    with archives.open_archive(folder, whole=True) as archive:
        settings = settings.changed("theme", given, folder)
        if begun := archive.seasons():
            again = f'dmhost config theme "{settings.theme}" --season "{begun[0]}"'
            screen.warn(f"The seasons that have begun keep their look. To change one: {again}")
        screen.warn(*mirror.update_all(archive))
    return settings


def _give_theme(folder: Path, given: str, season: str | None, match: str | None, as_json: bool) -> None:
    """With an empty value, a match has its season's theme again, and a season the host's."""
    with archives.open_archive(folder) as archive:
        if match:
            archives.require_match(archive, match)
            kept_themes.choose_for_match(folder / match, given and kept_themes.keep_file(folder, given))
        else:
            choice = kept_themes.keep_file(folder, given) if given else kept_themes.choice_for(folder)
            kept_themes.choose_for_season(archive, checked_detail("season", season or ""), choice)
        screen.warn(*mirror.update_all(archive))
    if as_json:
        screen.emit({"ok": True, "theme": given, "season": season, "match": match})
    else:
        screen.say(f"The theme of {match or f'season {season}'}: {given or 'the usual one'}")


def theme(
    out: Annotated[Path | None, Option("-o", "--out", metavar="DIR", help="Write theme.yaml in this folder.")] = None,
    base: Annotated[str, Option("--from", metavar="NAME", help="default, light or high-contrast.")] = "default",
    as_json: AsJson = False,
) -> None:
    """Write a commented theme to edit: the colours, font, logo, background and art of your pictures."""
    if base.lower() not in THEMES:
        raise Refusal("usage", f"There is no shipped theme “{base[:40]}”. They are {', '.join(THEMES)}.")
    text = themes.template(base.lower())
    path = out / themes.FILE if out else None
    if path:
        if path.exists() and path.read_bytes() not in (b"", text.encode()):
            raise Refusal("usage", f"{path} is already there, and was left as it is. Choose another folder.")
        write_atomically(path, text.encode())
        path.with_name(themes.ART).mkdir(exist_ok=True)
    if as_json:
        screen.emit({"ok": True, "text": text, "file": path and str(path)})
    else:
        said = f'Wrote {path}. Edit it, then: dmhost preview GAME --theme "{path}" -o preview'
        screen.say(said if path else text, wrap=False)
