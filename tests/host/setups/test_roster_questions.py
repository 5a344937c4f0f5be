"""A cast sheet as the whole setup, and what the host is asked about it."""

from pathlib import Path

import pytest

from host.console import wizard
from host.setups.roster_questions import clarified
from rules import catalogue

MODEL = catalogue.game_class("social-stratego").setup_model()
PLAIN = "Name,Minus One,Lphabet,Outnumbered\nAda,1,2,1:07\nBo,2,1,0:58\nCy,3,3,2:00\n"


def sheet(text):
    return {"cast": [row.split(",") for row in text.splitlines()]}


@pytest.mark.parametrize(
    "command",
    [
        ("preview", "social-stratego"),
        ("rules", "social-stratego"),
        ("new", "social-stratego", "--dmo", "A", "--ec", "B"),
    ],
)
def test_a_sheet_serves_as_a_setup(dmhost, command):
    Path("[my] cast.CSV").write_text(PLAIN.replace("Ada", "Zoë"), encoding="cp1252")
    assert dmhost(*command, "--setup", "[my] cast.CSV", "--json").json["ok"]
    Path("[my] cast.CSV").write_text(PLAIN.replace("Ada", "Bo"))
    assert "repeats the name" in dmhost(*command, "--setup", "[my] cast.CSV", status=1).err


def test_a_plain_sheet_raises_no_question():
    setup, questions = clarified(MODEL, sheet(PLAIN), {})
    assert (list(setup), questions) == (["cast"], [])


@pytest.mark.parametrize(
    ("text", "answers", "ranks"),
    [
        ("Name,Age,Minus One,Lphabet,Outnumbered\nAda,31,1,2,1\nBo,22,2,1,2", ["unused"], [1, 2, 1]),
        ("Name,Minus One,Lphabet,Outnumbered\nAda,40,2,1\nBo,25,1,2", ["high"], [1, 2, 1]),
        ("Name,Minus One,Lphabet,Outnumbered\nAda,400,DNF,1\nBo,250,1,2", ["low", "last"], [2, 2, 1]),
        ("Name,Minus One,Lphabet,Outnumbered,\nAda,1,2,1,\nBo,2,1,2,left early", [], [1, 2, 1]),
    ],
)
def test_the_answers_make_the_setup(monkeypatch, text, answers, ranks):
    left = list(answers)
    monkeypatch.setattr(
        wizard, "choose", lambda question, choices: next(c for c in choices if c == left[0]) and left.pop(0)
    )
    setup = MODEL.checked(wizard.clarify(MODEL, sheet(text)))
    assert (list(setup.read_cast().ranks["Ada"].values()), left) == (ranks, [])


def test_a_sheet_that_is_given_in_mid_match_is_read_by_the_columns_that_the_match_names(new_session, tmp_path):
    setup = {"categories": ["Quiz"], "cast": [{"name": "Ada", "Quiz": 1}, {"name": "Bo", "Quiz": 2}]}
    (tmp_path / "cast.csv").write_text("Name,Quiz,\nAda,2,left early\nBo,1,\n")
    session = new_session("social-stratego", f"/fix setup cast={tmp_path / 'cast.csv'}", setup=setup)
    assert session.timeline.now.setup["cast"] == [{"name": "Ada", "Quiz": 2}, {"name": "Bo", "Quiz": 1}]
