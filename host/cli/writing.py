"""Commands for writing a game of one's own."""

from math import inf
from pathlib import Path
from typing import Annotated

from typer import Argument, Exit, Option

from host import screen
from host.cli.options import AsJson, GameId, SetupFile
from host.folders import games_folder
from host.plugins import loading, scaffolding
from host.scripts import brief as briefs
from host.scripts import finding
from host.scripts.scaffolding import FIRST_STARTER, write_script
from host.setups import setup_files
from matches.files.text_files import LARGEST_SETUP, read_text, write_atomically
from matches.record.names import is_id
from rules import catalogue
from rules.events import Refusal
from rules.script_id import SUFFIX, ScriptId
from rules.wording import counted, listed


def brief(
    rules: Annotated[
        Path | None, Argument(metavar="RULES", help="A text file with the game's rules, to put at the end.")
    ] = None,
    starter: Annotated[
        str, Option("--from", metavar="STARTER", help="The starter to show, if one is more like your game.")
    ] = briefs.BRIEF_STARTER,
    out: Annotated[Path | None, Option("-o", "--out", metavar="FILE", help="Write it to a new file.")] = None,
    as_json: AsJson = False,
) -> None:
    """Give the text to paste to an AI assistant, with your game's rules, so that it writes the game's script.

    Example: dmhost brief rules.txt -o brief.txt
    """
    text = briefs.brief(read_text(rules, LARGEST_SETUP) if rules else "", starter)
    if out and out.exists() and out.read_bytes() not in (b"", text.encode()):
        raise Refusal("usage", f"{out} is already there, and was left as it is. Choose another name.")
    if out:
        write_atomically(out, text.encode())
    if as_json:
        screen.emit({"ok": True, "text": text, "file": out and str(out)})
    elif out:
        then = "" if rules else ", and your game's rules after it"
        screen.say(f"Wrote {out}. Paste it to your assistant{then}. Save its script as NAME.game, and check that.")
    else:
        screen.say(text, wrap=False)


def scaffold(
    game_id: Annotated[str, Argument(metavar="ID", help="my-game.game for a script, or my-game for a plug-in.")],
    source: Annotated[
        str | None, Option("--from", metavar="GAME", help="A starter to copy; or for a plug-in, a classic.")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Write a working game script or plug-in to edit, in the games folder.

    Example: dmhost scaffold my-game.game --from in-a-row
    """
    is_script = game_id.lower().endswith(SUFFIX)
    game_id = game_id.lower().removesuffix(SUFFIX).removesuffix(".py").replace("_", "-")
    if is_script:
        path = write_script(game_id, source or FIRST_STARTER)
    else:
        path = _write_plug_in(game_id, source or scaffolding.STARTER)
    if as_json:
        screen.emit({"ok": True, "game": game_id, "file": str(path)})
    else:
        screen.say(f"Wrote {path}\nEdit it, then: dmhost check {game_id}\nTo play it: dmhost try {game_id}")


def _write_plug_in(game_id: str, source: str) -> Path:
    sources = scaffolding.sources()
    path = games_folder() / f"{game_id.replace('-', '_')}.py"
    if not is_id(game_id):
        raise Refusal("usage", f"“{game_id[:40]}” cannot be a game's id. Use small letters, digits and dashes.")
    if game_id in (*catalogue.game_ids(), *finding.own_scripts(), "common", catalogue.REPORTED) or path.exists():
        raise Refusal("usage", f"There is already a game or a file called {game_id}. Choose another id.")
    if source not in sources:
        advice = f"Choose {listed(sources, 'or')}. For a script, end the name in {SUFFIX}"
        raise Refusal("usage", f"“{source[:40]}” cannot be copied as a plug-in. {advice}")
    write_atomically(path, scaffolding.renamed(sources[source], game_id).encode())
    loading.loaded.cache_clear()
    return path


def check(
    game: GameId,
    setup: SetupFile = None,
    matches: Annotated[int | None, Option(min=1, metavar="N", help="How many random matches to play.")] = None,
    as_json: AsJson = False,
) -> None:
    """Look for faults in a script, with its examples and random play; or run the contract test on any other game."""
    if isinstance(game, ScriptId):
        has_faults = _check_script(game, setup, matches, as_json)
    else:
        has_faults = _check_contract(game, setup, matches or 5, as_json)
    if has_faults:
        raise Exit(1)


def _check_script(game: ScriptId, setup: Path | None, matches: int | None, as_json: bool) -> bool:
    from host.scripts.check import WHOLE, Effort, check_script

    given = setup_files.given_setup(catalogue.game_class(game).setup_model(), setup, warn=screen.warn) if setup else {}
    report = check_script(game, given, Effort(matches, max(WHOLE.steps, 1000 * matches), inf) if matches else WHOLE)
    if as_json:
        screen.emit({"ok": not report.faults, "game": game.name, **report.plain()})
        return bool(report.faults)
    if report.faults:
        screen.say(f"{game.name} has {counted(len(report.faults), 'fault')}. Your assistant can mend it from this.\n")
        screen.say("\n\n".join(report.faults) + "\n", "red")
    else:
        screen.say(f"No fault was found in {game.name}. That shows that it runs, and not that it is right.", "green")
    screen.say("\n".join([*([report.claims()] if report.matches else []), *report.notes]))
    return bool(report.faults)


def _check_contract(game: str, setup: Path | None, matches: int, as_json: bool) -> bool:
    from host.plugins import contract

    given = setup_files.given_setup(catalogue.game_class(game).setup_model(), setup, warn=screen.warn)
    report = contract.check_game(game, given, matches)
    if as_json:
        screen.emit({"ok": not report.faults, "game": game, **vars(report)})
    elif report.faults:
        screen.say("\n".join([f"{game} breaks the contract.", *report.faults]), "red")
    else:
        played = f"{counted(report.matches, 'random match', 'random matches')} and {report.lines} lines"
        screen.say(f"{game} keeps the contract, over {played}.", "green")
        screen.say(report.claims())
    return bool(report.faults)
