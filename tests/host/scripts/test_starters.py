"""The starters, the brief and the language's page."""

import re
from pathlib import Path

import pytest

from host.posts import pictures
from host.scripts import finding
from host.scripts.brief import language_page
from host.scripts.check import Effort, check_script
from host.settings import Settings
from matches.examples import PLAYERS
from matches.store.archive import Archive
from matches.store.match import Match, opening_fields
from rules.script_id import ScriptId
from rules.scripts.prelude import NAMES
from rules.seats import DMO, EC, View
from tests.support import session_for

SMALL = Effort(matches=4, steps=300, seconds=60)
LANGUAGE = {name for names in NAMES.values() for name in names}


@pytest.mark.parametrize("starter", finding.starters())
def test_a_starter_has_examples_and_no_fault(starter):
    report = check_script(finding.game_named(starter), effort=SMALL)
    assert (report.faults, report.notes) == ([], []) and report.examples and report.ended


def test_the_page_names_just_what_the_language_has_and_the_starters_show_all_of_it():
    page, starters = language_page(), "".join(map(finding.starter_text, finding.starters()))
    of_a_board = set(re.findall(r"`board\.(\w+)", page)) - {"seen_by"}
    keywords = set(re.findall(r"^\| `(\w+)=", page, re.MULTILINE)) | {"bank", "seen_by", "without", "hidden", "unseen"}
    assert len(of_a_board) > 15 and len(keywords) > 10
    assert [name for name in LANGUAGE if not re.search(rf"`(for p in )?{name}\b", page)] == []
    assert [name for name in LANGUAGE if not re.search(rf"\b{name}\b", starters)] == []
    assert [name for name in of_a_board if f".{name}" not in starters] == []
    assert [name for name in keywords if f"{name}=" not in starters] == []


def test_the_pages_own_script_passes_the_check():
    [text] = re.findall(r"```python\n(.*?)```", language_page(), re.DOTALL)
    report = check_script(ScriptId("page", text), effort=SMALL)
    assert (report.faults, report.examples) == ([], 1)


def test_the_brief_has_the_page_a_starter_the_request_and_the_rules(dmhost):
    Path("rules.txt").write_text("Whoever blinks first loses.")
    text = dmhost("brief", "rules.txt", "--from", "fox-hunt").out
    assert language_page().strip() in text and finding.starter_text("fox-hunt") in text and "assumption" in text
    assert text.rstrip().endswith("Whoever blinks first loses.")


def test_scaffold_copies_a_starter_with_its_pictures_and_overwrites_nothing(dmhost):
    dmhost("scaffold", "Quiz.game", "--from", "picture-quiz")
    opening = dmhost("new", "quiz", "--dmo", "Ana", "--ec", "Ben", "--json").json
    assert opening["warnings"] == [] and any(item["content"].startswith("posts/") for item in opening["outbox"])
    assert "already" in dmhost("scaffold", "quiz.game", status=1).err
    assert "in-a-row" in dmhost("scaffold", "other.game", "--from", "chess", status=1).err


RANKS = ["Ben: Crown Spy Scout Knight General", "Ana: a5 a4"]
FIRST, MINES = {"first": "dmo"}, "Ben: a2 d2 a4"
TWINS = {
    "sealed-bids": (EC, {}, {}, ["Ana: 3", "Ana: 4"], ["Ana: 31", "/timeout Ana"]),
    "blind-lots": (DMO, {"order": [1, 2, 3, 4]}, {"order": [9, 2, 7, 8]}, ["Ana: bid 2", "Ben: drop"], None),
    "in-a-row": (EC, {}, {}, ["Ana: a6"], ["Ana: a1", "Ana: b6", "/undo", "Ana: a6"]),
    "hidden-ranks": (
        EC, {}, {}, ["Ana: Spy Crown General Knight Scout", *RANKS], ["Ana: Scout Spy Knight General Crown", *RANKS]
    ),
    "fox-hunt": (EC, {}, {}, ["Ana: a1", "Ben: d4", "Ana: stay"], ["Ana: g4", "Ben: d4", "Ana: f3"]),
    "garden-draft": (EC, {"flowers": ["red"] * 8}, {"flowers": ["red"] * 4 + ["blue"] * 4}, ["Ana: 3"], []),
    "picture-quiz": (EC, {"answers": {"stars-1.png": 7}}, {"answers": {"stars-1.png": 9}}, ["Ana (3s): 5"], None),
    "three-trials": (EC, {"number": 12}, {"number": 19}, ["Ana: 5", "Ben: 8"], None),
    "mine-run": (EC, FIRST, FIRST, ["Ana: a2 a4 d3", MINES, "Ana: scan a2"], ["Ana: b2 b4 e3", MINES, "Ana: scan c3"]),
}  # fmt: skip
"""For each starter: who watches, two setups, and two lists of lines. None is the same lines again."""


@pytest.mark.parametrize("starter", finding.starters())
def test_twin_matches_are_alike_for_the_room_and_the_player_who_may_not_know(starter, tmp_path, dmhost):
    watcher, setup, other_setup, lines, other_lines = TWINS[starter]
    twins = ((setup, lines), (other_setup, lines if other_lines is None else other_lines))
    seen = []
    for number, (own_setup, own_lines) in enumerate(twins):
        with Archive(tmp_path / str(number)) as archive:
            session = session_for(Match(archive, "m"), Settings(), draws=False, now=lambda: 10**9)
            session.open(opening_fields(finding.game_named(starter), PLAYERS, own_setup, "same"))
            for line in own_lines:
                session.answer(line)
            seen.append([_all_that_is_given(session, view, dmhost) for view in (View.PUBLIC, watcher.view)])
            seen[-1].append(session.answer(f"/moves {watcher.value}").moves)
    assert seen[0] == seen[1]


def _all_that_is_given(session, view, dmhost):
    timeline, where = session.timeline, ("--as", view.value, "--archive", session.match.archive.folder)
    posts = [re.sub(r"Receipt \w+", "", item.content) for item in session.outbox.waiting() if item.audience is view]
    shown = dmhost("show", "m", "--json", *where).json | {"entry": None, "receipt": None}
    picture = pictures.png_of(pictures.bare_frame(timeline, timeline.now.position, view))
    return posts, shown, dmhost("replay", "m", *where).out, picture
