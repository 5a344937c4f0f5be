"""Write the parts of the manual that come from the product: uv run python -m docs.build"""

from __future__ import annotations

import io
import os
import re
import shlex
import sys
from collections.abc import Iterator
from contextlib import redirect_stderr, redirect_stdout, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from unittest.mock import patch

from PIL import Image
from typer.main import get_command

from docs import example_season
from host import archives
from host.cli import app, consoles
from host.cli import commands as cli_commands
from host.console import live
from host.plugins import scaffolding
from host.posts import rule_texts
from host.posts.pictures import bare_frame
from host.session.commands.command_table import COMMANDS
from host.session.in_memory.example_boards import example_frame
from host.session.in_memory.rehearsal import Rehearsal
from host.setups.themes import read_theme
from matches.examples import PLAYERS, example
from render.layout import picture
from render.output import png_file
from rules import catalogue
from rules.rulebook import COMMON, Page, Rule
from rules.seats import View

DOCS = Path(__file__).parent
THEMED = "social-stratego"
GENERATED = "<!-- Written by docs/build.py from rules/pages. -->\n"
THEMES_SHOWN = """## In your season's look

One player's view of the same turn, in the default [theme](themes.md) and in that of a made-up season.

<img src="pictures/theme-default.png" width="400" alt="A board in the default theme">
<img src="pictures/theme-own.png" width="400" alt="The same board with a sea behind it, a logo and faces">
"""


def pages() -> dict[Path, str]:
    """Each file's text, as it should be."""
    games = {game: rule_texts.default_pages(game)[game] for game in catalogue.shipped_ids()}
    written = {DOCS / "games" / f"{game}.md": _game_page(game, page) for game, page in games.items()}
    written |= {DOCS / "games.md": _gallery(games), DOCS / "rulings.md": _rulings(games)}
    reference = _filled((DOCS / "commands.md").read_text(encoding="utf-8"), "commands", "\n".join(_commands()))
    lines = (f"| `{_cell(f'{name} {word.arguments}'.strip())}` | {word.does} |" for name, word in COMMANDS.items())
    written[DOCS / "commands.md"] = _filled(reference, "lines", "\n".join(["| Line | Does |", "|---|---|", *lines]))
    guide = (DOCS / "developers" / "plug-ins.md").read_text(encoding="utf-8")
    starter = f"```python\n{scaffolding.sources()[scaffolding.STARTER]}```"
    written[DOCS / "developers" / "plug-ins.md"] = _filled(guide, "starter", starter)
    return written | {DOCS / name: _with_transcripts(DOCS / name) for name in ("hosting.md", "disputes.md")}


def _cell(text: str) -> str:
    return text.replace("|", "\\|")


def _filled(text: str, name: str, content: str) -> str:
    return re.sub(f"(?s)(?<=<!-- {name} -->\n).*(?=<!-- /{name} -->)", lambda _: f"{content}\n", text)


def _item(rule: Rule) -> str:
    source = "" if rule.source == "published" else f"**{rule_texts.SOURCES[rule.source]}:** "
    switch = f" (`{rule.condition[0]}: {rule.condition[1]}`)" if rule.condition else ""
    return f"- {source}{re.sub(r'[*<_]', lambda mark: chr(92) + mark[0], rule.text)}{switch}"


def _game_page(game: str, page: Page) -> str:
    about = page.summary + (f" Designed by {page.designer}." if page.designer else "")
    parts = [f"{GENERATED}# {page.title}", about, f"![{page.title}, part-way through](../pictures/{game}.png)"]
    parts += ["## Rules", "\n".join(map(_item, page.rules))]
    parts += ["The [common rulings](../rulings.md#rules-common-to-all-games) hold too, unless this page differs."]
    parts += ["## Notation", f"```\n{page.notation}\n```", "## Setup", f"```yaml\n{rule_texts.setup_template(game)}```"]
    return "\n\n".join(parts) + "\n"


def _gallery(games: dict[str, Page]) -> str:
    rows = (
        f"| **[{page.title}](games/{game}.md)**{f', by {page.designer}' if page.designer else ''}<br>`{game}`<br>"
        f'{page.summary} | <img src="pictures/{game}.png" width="550" alt="{page.title}"> |'
        for game, page in games.items()
    )
    intro = "`dmhost demo GAME` plays the match that each picture is from."
    return "\n".join(
        [f"{GENERATED}# The games", "", intro, "", "| Game | Picture |", "|---|---|", *rows, "", THEMES_SHOWN]
    )


def _rulings(games: dict[str, Page]) -> str:
    intro = (
        "A **ruling** is what dmhost does where a game's published rules say nothing, or can be read two ways. A\n"
        "**stand-in** replaces a board or card that is lost. A [setup](setups.md) can change many rulings, and\n"
        "replace any stand-in."
    )
    common = catalogue.page(COMMON)
    links = ", ".join(f"[{page.title}](games/{game}.md#rules)" for game, page in games.items())
    parts = [f"{GENERATED}# Rulings and stand-ins", intro, f"## {common.title}", "\n".join(map(_item, common.rules))]
    return "\n\n".join([*parts, "## Each game's own", f"They are marked on its page: {links}."]) + "\n"


def _usage(argument: Any) -> str:
    name = argument.metavar if argument.required else f"[{argument.metavar}]"
    # A console line or a channel comes as several words, but is one thing.
    return f"{name}..." if argument.name in ("matches", "sources") else str(name)


def _commands() -> Iterator[str]:
    group: Any = get_command(cli_commands.typer_app())
    for name, command in group.commands.items():
        arguments = [p for p in command.params if p.param_type_name == "argument"]
        options = [p for p in command.params if p.param_type_name == "option" and p.name not in ("as_json", "archive")]
        common = [p.opts[0] for p in command.params if p.name in ("as_json", "archive")]
        usage = " ".join([name, *map(_usage, arguments)])
        yield f"### `{usage}`\n\n{command.help.partition(chr(10))[0]} It takes `{'` and `'.join(common)}`.\n"
        for option in options:
            spelling = f"{', '.join(option.opts + option.secondary_opts)} {option.metavar or ''}".strip()
            yield f"- `{spelling}`: {option.help}"
        if options:
            yield ""


def _with_transcripts(path: Path) -> str:
    """Run each `console` block's commands, in one scratch archive, and put in what they print."""
    with (
        TemporaryDirectory() as folder,
        patch.dict(os.environ, DMHOST_ARCHIVE=folder),
        patch("time.time", return_value=1_767_265_200),
        patch("secrets.token_hex", lambda size: "5e" * size),
        patch("host.console.clipboard.Clipboard.copy", return_value=True),
        patch("host.screen.at_terminal", return_value=True),
    ):

        def run(block: re.Match[str]) -> str:
            for line in (block["before"] or "").splitlines():
                _printed([line] if line.startswith("$") else [f"$ dmhost play {line.split()[0]}", *_typed(line)])
            shown = _printed([line for line in block["body"].splitlines() if line.startswith(("$ ", ">"))])
            # Of the rules that an explanation quotes, the first is example enough.
            shown = re.sub(r"(?m)^(• Published rule .*\n)(?:• .*\n)+", r"\1• …\n", shown)
            before = f"<!-- before\n{block['before']}-->\n" if block["before"] else ""
            return f"{before}```console\n{shown.replace(folder, '…').replace(os.sep, '/')}```"

        pattern = r"(?s)(?:<!-- before\n(?P<before>.*?)-->\n)?```console\n(?P<body>.*?)```"
        return re.sub(pattern, run, path.read_text(encoding="utf-8"))


def _typed(line: str) -> list[str]:
    return [f"> {typed.strip()}" for typed in line.split(None, 1)[1].split("|")]


def _printed(lines: list[str]) -> str:
    output, match = io.StringIO(), ""
    with redirect_stdout(output), redirect_stderr(output):
        for line in lines:
            print(line)
            if line.startswith("$ dmhost play "):
                match = line.split()[-1]
            elif line.startswith("$"):
                with patch.object(sys, "argv", shlex.split(line)[1:]), suppress(SystemExit):
                    app.main()
            else:
                with archives.open_archive(None) as archive:
                    session = consoles.open_session(archive, match)
                    session.copy_by_hand()
                    live.show_answer(session, live.answer_to(session, line[1:]))
    return "".join(f"{line.rstrip()}\n" for line in output.getvalue().splitlines())


def _pictures() -> Iterator[tuple[str, Image.Image]]:
    for game in catalogue.shipped_ids():
        yield game, picture.paint(example_frame(game))
    shipped = example(THEMED)
    timeline = Rehearsal(THEMED, shipped.setup, shipped.seed).play(*shipped.lines[: shipped.shown]).timeline
    cast = {piece.name for piece in timeline.now.game.observe(View.HOST).cells.values() if piece.name} - {
        "flag",
        "bomb",
    }
    with TemporaryDirectory() as folder:
        own = example_season.write_theme(Path(folder), {*PLAYERS, *cast})
        for name, theme in {"default": "default", "own": str(own)}.items():
            frame = bare_frame(timeline, timeline.now.position, View.DMO)
            yield f"theme-{name}", picture.paint(frame, read_theme(theme))


if __name__ == "__main__":
    for path, text in pages().items():
        path.parent.mkdir(exist_ok=True)
        path.write_text(text, encoding="utf-8", newline="\n")
    for name, image in _pictures():
        png_file.indexed(image).save(DOCS / "pictures" / f"{name}.png", optimize=True)
