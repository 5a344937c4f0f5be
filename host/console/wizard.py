"""Questions that lead a newcomer to their first match."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from sqlite3 import Row
from typing import Any, TypeVar

from host import screen
from host.posts.dialects import DIALECTS
from host.scripts import finding
from host.settings import Settings
from host.setups import setup_files
from host.setups.roster_questions import clarified
from matches.record.names import checked_detail, checked_name, checked_names
from rules import catalogue
from rules.events import Refusal
from rules.seats import Pair
from rules.setup import Setup
from rules.wording import listed

T = TypeVar("T")

FIRST_STEPS = {
    "desk": "Open the desk, in your browser",
    "demo": "See an example match judged, drawn and recorded",
    "new": "Start a match, here in the terminal",
    "play": "Go on with a match",
    "try": "Practise, with nothing kept",
}


def welcome() -> list[str]:
    """The command that the host chose, if there is anybody to ask."""
    screen.say("dmhost judges a Death Match, draws the board to post, and keeps the record.\n", "bold")
    if not screen.at_terminal():
        screen.table(["To begin", ""], ([f"dmhost {name}", does] for name, does in FIRST_STEPS.items()))
        screen.say("\n`dmhost games` lists the games, and `dmhost --help` every command.")
        return []
    screen.say("`dmhost --help` lists every command.\n", "dim")
    command = choose("What would you like to do?", FIRST_STEPS)
    return [command, _ask_game()] if command == "try" else [command]


def ask_for_match(
    game: str | None, dmo: str | None, ec: str | None, chat: str | None, settings: Settings
) -> tuple[str, str, str, str | None]:
    game = game or finding.game_with_id(_ask_game())
    catalogue.game_class(game)
    first = dmo or ask("Name of the DMO, the Death Match Opponent", checked_name)
    ec = ec or ask("Name of the EC, the Elimination Candidate", lambda name: checked_names(Pair(first, name)).ec)
    if chat is None and settings.chat == Settings.chat:
        chat = choose("Where will you post?", dict.fromkeys(DIALECTS, "") | {"plain": "any platform"}, "plain")
    return game, first, ec, chat


def ask_season(latest: str) -> str:
    return ask("Season, if it is part of one", lambda season: checked_detail("season", season), latest)


def ask_setup(game: str) -> dict[str, Any]:
    """A setup file, or the spreadsheet itself for a game that takes one."""
    model = catalogue.game_class(game).setup_model()
    if not model.options():
        return {}
    table = setup_files.table_key(model)

    def given(typed: str) -> dict[str, Any]:
        file = Path(typed.strip()) if typed.strip() in model.prepared() else dropped_path(typed)
        setup = clarify(model, setup_files.given_setup(model, file, warn=screen.warn))
        model.checked(setup)
        return setup

    own = f"setup file, or your {table} as a spreadsheet," if table else "setup file"
    screen.say(f"Drag your {own} here, or press Enter for the defaults.", "bold")
    if prepared := model.prepared():
        screen.say(f"Or type the name of a prepared one: {listed(prepared, 'or')}.")
    screen.say(f"To make a setup file: dmhost setup {game} -o my.yaml", "dim")
    return ask("Setup", given, keeps_refused=True)


def clarify(model: type[Setup], given: Mapping[str, Any]) -> dict[str, Any]:
    """Ask about whatever is doubtful in the host's files."""
    answers: dict[str, str] = {}
    while True:
        setup, questions = clarified(model, given, answers)
        question = next((each for each in questions if each.text not in answers), None)
        if question is None:
            return setup
        answers[question.text] = choose(question.text, question.choices)


def dropped_path(typed: str) -> Path | None:
    """Terminals quote a file that is dragged in, or escape its spaces, and PowerShell puts `&` before it."""
    text = typed.strip().removeprefix("& ")
    text = text[1:-1] if text[:1] in ("'", '"') and text.endswith(text[0]) else text.replace("\\ ", " ")
    if text.startswith("~/"):
        return Path.home() / text[2:]
    return Path(text).absolute() if text else None


def ask_which_match(matches: Sequence[Row]) -> str:
    options = {row["id"]: f"{row['dmo']} against {row['ec']}" for row in matches}
    return choose("Which match?", options, matches[0]["id"])


def _ask_game() -> str:
    pages = {game_id: catalogue.page(game_id) for game_id in catalogue.game_ids()} | finding.own_pages()[0]
    return choose("Which game?", {game_id: page.title for game_id, page in pages.items()})


def choose(question: str, options: Mapping[str, str], default: str = "") -> str:
    numbered = {str(number): key for number, key in enumerate(options, 1)}
    screen.say(question, "bold")
    width = max(map(len, options))
    screen.say("\n".join(f"{number:>3}  {key:<{width}}  {options[key]}".rstrip() for number, key in numbered.items()))

    def chosen(typed: str) -> str:
        if default and not typed.strip():
            return default
        typed = "-".join(typed.lower().split())
        if typed in numbered or typed in options:
            return numbered.get(typed, typed)
        fitting = [
            key for key in options if typed and "-".join(key.lower().lstrip("#").split()).startswith(typed.lstrip("#"))
        ]
        fitting = fitting or [key for key, label in options.items() if typed and label.lower().startswith(typed)]
        fitting = fitting or [key for key in options if typed and f"-{typed}" in key]
        if len(fitting) != 1:
            raise Refusal("usage", f"That could be {listed(fitting, 'or')}." if fitting else "That is not on the list.")
        return fitting[0]

    return ask("Number or name" + (f" [{default}]" if default else ""), chosen)


def confirm(question: str) -> bool:
    return choose(question, {"yes": "", "no": ""}) == "yes"


def pause(words: str) -> None:
    ask(words, str)


def ask_secret(question: str) -> str:
    from prompt_toolkit import prompt

    try:
        return prompt(f"{question}: ", is_password=True).strip().removeprefix("Bot ")
    except EOFError:
        raise KeyboardInterrupt from None


def ask(question: str, checked: Callable[[str], T], default: str = "", keeps_refused: bool = False) -> T:
    from prompt_toolkit import prompt

    while True:
        try:
            return checked(typed := prompt(f"{question}: ", default=default))
        except Refusal as refusal:
            screen.say(refusal.message, "red")
            default = typed if keeps_refused else default
        except EOFError:
            raise KeyboardInterrupt from None
