"""Commands about a game: its rules and its setup."""

from collections.abc import Mapping
from pathlib import Path
from typing import Annotated

from typer import Option

from host import archives, screen
from host.cli import new_match
from host.cli.options import ArchiveDir, AsJson, Chat, GameId, GameOrMatch, Seed, SetupFile, SetupPairs, Theme
from host.folders import games_folder
from host.plugins import loading
from host.posts import dialects, rule_texts
from host.scripts import finding
from host.session.in_memory import handouts
from host.session.in_memory.rehearsal import Rehearsal
from host.settings import Settings
from host.setups import looks, setup_files
from matches.files import yaml_text
from matches.files.text_files import write_atomically
from render.theme.look import DEFAULT
from rules import catalogue
from rules.events import Refusal
from rules.rulebook import Page
from rules.script_id import as_typed
from rules.seats import View
from rules.wording import listed


def games(as_json: AsJson = False) -> None:
    """List the games."""
    (own, faults), starters = finding.own_pages(), finding.starter_pages()
    pages = {game_id: catalogue.page(game_id) for game_id in catalogue.game_ids()} | own
    if as_json:
        warnings = [*loading.loaded(games_folder())[1], *faults]
        screen.emit({"ok": True, "games": _rows(pages), "starters": _rows(starters), "warnings": warnings})
        return
    screen.warn(*faults)
    screen.table(["Game", "Title", "Designer"], ([key, page.title, page.designer] for key, page in pages.items()))
    screen.say(f"\nStarter scripts, to play or to copy with `dmhost scaffold`: {listed(starters)}.")
    screen.say(f"`dmhost rules GAME` has the rules. Games of your own go in {games_folder()}", "dim")


def _rows(pages: Mapping[str, Page]) -> list[dict[str, str]]:
    return [{"id": key, "title": p.title, "designer": p.designer, "summary": p.summary} for key, p in pages.items()]


def rules(
    name: GameOrMatch,
    out: Annotated[Path | None, Option("-o", "--out", metavar="DIR", help="Write numbered posts here.")] = None,
    setup: SetupFile = None,
    chat: Chat = None,
    archive: ArchiveDir = None,
    as_json: AsJson = False,
) -> None:
    """Show the rules, notation, rulings and stand-ins of a game, or of a match as it is set up."""
    timeline = new_match.game_or_match(name, archive, setup, "example")
    pages = rule_texts.pages_for_players(timeline)
    if not setup and new_match.is_game(name, archive, has_setup=False):
        pages |= rule_texts.default_pages(name)
    files = []
    if out:
        folder = archives.archive_folder(archive)
        chat = chat or timeline.first.get("chat") or Settings.load(folder).chat
        look = looks.look_in(folder, folder / name, timeline=timeline)
        files = handouts.write_rules(timeline, dialects.DIALECTS[dialects.checked_dialect(chat)], out, look)
    if as_json:
        data = {key: rule_texts.page_data(page) for key, page in pages.items()}
        screen.emit({"ok": True, "game": timeline.game_id, "pages": data, "files": list(map(str, files))})
    elif out:
        screen.say("\n".join(["Post these in order:", *map(str, files)]))
    else:
        for block in (block for page in pages.values() for block in rule_texts.page_post(page)):
            if block.kind == "heading":
                screen.say(f"\n{block.text}", "bold")
            else:
                screen.say(block.text)


def setup(
    game: GameId,
    out: Annotated[Path | None, Option("-o", "--out", metavar="FILE", help="Write it to a new file.")] = None,
    prepared: Annotated[
        str | None, Option("--from", metavar="NAME", help="A prepared setup to start from, where the game has some.")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Write a commented setup, with every key at its default."""
    model = catalogue.game_class(game).setup_model()
    offered = model.prepared()
    if prepared is not None and prepared not in offered:
        choices = f"Choose {listed(offered, 'or')}." if offered else "It has none."
        raise Refusal("usage", f"{game} has no prepared setup “{prepared[:40]}”. {choices}")
    text = offered[prepared] if prepared else rule_texts.setup_template(game)
    if out and out.exists() and out.read_bytes() not in (b"", text.encode()):
        raise Refusal("usage", f"{out} is already there, and was left as it is. Choose another name.")
    if out:
        write_atomically(out, text.encode())
    if as_json:
        values = model.checked(yaml_text.load(text, len(text)) if prepared else {}).plain()
        found = {"setup": values, "text": text, "file": out and str(out), "prepared": list(offered)}
        screen.emit({"ok": True, "game": game, **found})
    elif out:
        screen.say(f"Wrote {out}. Edit it, then: dmhost preview {as_typed(game)} --setup {out} -o preview", wrap=False)
        if offered and not prepared:
            screen.say(f"Or start from a prepared one, with --from: {listed(offered, 'or')}.", "dim")
    else:
        screen.say(text, wrap=False)


def preview(
    game: GameId,
    out: Annotated[Path | None, Option("-o", "--out", metavar="DIR", help="Write the pictures here.")] = None,
    setup: SetupFile = None,
    pairs: SetupPairs = None,
    seed: Seed = None,
    theme: Theme = None,
    archive: ArchiveDir = None,
    as_json: AsJson = False,
) -> None:
    """Check a setup and a theme for every fault and doubt, and draw its boards, decks and tables."""
    model = catalogue.game_class(game).setup_model()
    doubts: list[str] = []
    given = setup_files.given_setup(model, setup, pairs or (), doubts.append)
    timeline = Rehearsal(game, given, seed or "example").timeline
    doubts += model.checked(timeline.now.setup).doubts()
    look = looks.look_in(archives.archive_folder(archive), theme=theme)
    doubts += looks.missing_font_warnings(look, str(timeline.now.setup))
    if look is not DEFAULT:
        from render.theme import contrast_checks

        doubts += contrast_checks.warnings_about(look)
    files = handouts.write_preview(timeline, out, look, in_play=look is not DEFAULT or bool(theme)) if out else []
    tables = {sheet.title: sheet.table for sheet in timeline.now.game.observe(View.HOST).sheets if sheet.table}
    if as_json:
        found = {"faults": [], "doubts": doubts, "tables": tables, "files": list(map(str, files))}
        screen.emit({"ok": True, "game": game, **found})
        return
    for title, (header, *rows) in tables.items():
        screen.say(title, "bold")
        screen.table(header, rows)
        screen.say()
    screen.say("The setup has no faults.", "green")
    for doubt in doubts:
        screen.say(f"Doubt: {doubt}", "yellow")
    if files:
        screen.say("\n".join(map(str, files)))
        screen.say("Whatever the setup leaves to the seed will differ in a real match.", "dim")
