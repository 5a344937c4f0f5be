"""The manual is held against the product, and its code is run."""

import json
import re
import runpy
import subprocess
import sys
from pathlib import Path

import pytest

from host.cli import commands
from matches.files import yaml_text
from matches.record import entry_types
from rules import catalogue
from rules.chance import Chance
from rules.seats import View
from tests.support import DOCS, ROOT, Table, code_in

PAGES = [ROOT / "README.md", *sorted(DOCS.rglob("*.md"))]


def test_the_reference_game_pages_rulings_and_transcripts_are_up_to_date():
    for path, text in runpy.run_path(str(DOCS / "build.py"))["pages"]().items():
        assert path.read_text(encoding="utf-8") == text, "run: uv run python -m docs.build"


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_leads_somewhere(page):
    for link in re.findall(r'(?:\]\(|src=")([^):"]+)[)"]', page.read_text(encoding="utf-8")):
        name, _, anchor = link.partition("#")
        target = page.parent / name if name else page
        assert target.exists(), link
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text(encoding="utf-8"), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings]


def test_the_json_answer_is_documented_key_for_key(dmhost):
    table = (DOCS / "developers" / "json.md").read_text(encoding="utf-8")
    documented = {key for row in re.findall(r"^\| (`.*?) \|", table, re.MULTILINE) for key in re.findall(r"\w+", row)}
    assert documented == set(dmhost("new", "squava", "--dmo", "Ana", "--ec", "Ben", "--json").json)


def test_the_manuals_checker_agrees_on_receipts_and_draws_and_finds_a_change(new_session, dmhost):
    session = new_session("squava", "Ana: first", "/note naïve “quotes” 😀\ttab")
    Path("check.py").write_text(code_in("developers/record.md"), encoding="utf-8")
    record = json.dumps(yaml_text.load(session.match.record.decode(), 10**6))

    def check(text, source="record.json"):
        Path("record.json").write_text(text)
        return subprocess.run([sys.executable, "-S", "check.py", source, "a/1", "9"], capture_output=True, text=True)

    expected = [f"{entry['entry']} {entry['receipt'][:20]}" for entry in session.timeline.entries]
    expected.append(str(Chance("test").shuffle(range(9), "a/1")))
    assert check(record).stdout.splitlines() == check("", "archive/archive.sqlite:m").stdout.splitlines() == expected
    assert check(record.replace('"first"', '"second"')).stderr.strip() == "altered at entry 1"


@pytest.mark.parametrize("package", ["host", "render", "matches"])
def test_no_game_is_named_outside_the_rules(package):
    names = [*catalogue.shipped_ids(), *(catalogue.page(game).title for game in catalogue.shipped_ids())]
    pattern = re.compile("|".join(re.sub("[- ]", "[-_ ]", name) for name in names), re.IGNORECASE)
    code = [path for kind in ("py", "js", "html", "css") for path in (ROOT / package).rglob(f"*.{kind}")]
    assert code and [path.name for path in code if pattern.search(path.read_text(encoding="utf-8"))] == []


@pytest.mark.parametrize("command", commands.COMMANDS)
def test_help_shows_no_value_after_a_switch_and_no_doubled_brackets(dmhost, command):
    shown = dmhost(command, "--help").out
    assert f"dmhost {command}" in shown
    assert not re.search(r"--(?!help)[\w-]+ +<bool>|\[\[", shown)


def test_the_architecture_page_names_every_folder():
    page = (DOCS / "architecture.md").read_text(encoding="utf-8")
    packages = [path.parent for top in ("host", "rules", "render", "matches") for path in (ROOT / top).rglob("*.py")]
    folders = {folder.name for folder in packages if "games" not in folder.parts[len(ROOT.parts) : -1]}
    assert len(folders) > 10 and [name for name in folders if f"{name}/" not in page] == []


def test_the_worked_game_plays_as_the_manual_says():
    page = (DOCS / "table.md").read_text(encoding="utf-8")
    table = Table("freeform", yaml_text.load(page.partition("```yaml\n")[2].partition("```")[0], 9999))
    table.play(*re.findall(r"^\| `(.*?)` \|", page.partition("## What players")[0], re.MULTILINE))
    assert list(table.game.observe(View.PUBLIC).counters.values()) == [17, 23, 0]


def test_the_page_on_the_record_names_every_key_of_an_entry():
    page = (ROOT / "docs/developers/record.md").read_text(encoding="utf-8")
    kinds = [kind for name, kind in vars(entry_types).items() if name.endswith("Entry") and isinstance(kind, type)]
    keys = {key for kind in (*kinds, entry_types.EventData) for key in kind.__annotations__}
    assert {"receipt", "episode", "reveals"} <= keys
    assert [key for key in keys if f"`{key}`" not in page] == []
