from contextlib import suppress
from pathlib import Path

import pytest

from host.history.explain import explain
from matches.examples import example
from rules.events import Refusal
from rules.seats import View

LINES = ("Ana: first", "Ana: **J 180 1** please", "Ben: O 0 5", "Ana: T 0 5")


@pytest.fixture
def session(new_session):
    return new_session("cheese-hole", *LINES)


def test_it_gives_the_line_the_reading_the_working_the_rules_and_two_pictures(session, dmhost):
    found = dmhost("explain", "m", "2", "--json").json
    assert (found["line"], found["move"]) == (LINES[1], "J 180 1")
    assert found["events"][1]["working"] == ["Open before the drop, and shut in as it lands: A1 A2."]
    assert {rule["source"] for rule in found["rules"] if rule["id"] == "cheese-hole.holes"} == {"published", "ruling"}
    before, after = (Path(found["images"][when]).read_bytes() for when in ("before", "after"))
    assert before != after and "entry" not in found["text"].lower()


def test_a_refusal_is_explained_to_its_sender_alone(session, dmhost):
    session.answer("Ben: O 0 1")
    assert "A player must play each of their seven" in dmhost("explain", "m", "5", "--as", "Ben").out
    for view in ("public", "Ana"):
        assert "--as Ben" in dmhost("explain", "m", "5", "--as", view, status=1).err


def test_a_sealed_move_is_explained_without_its_secret(new_session, dmhost):
    new_session("line-control", "Ana: placer", "Ana: a1 b2 c3")
    assert "b2" not in dmhost("explain", "m", "2", "--as", "Ben", "-o", "x").out.partition("Picture")[0].lower()
    assert "Read as: A1 B2 C3" in dmhost("explain", "m", "2", "--as", "Ana").out


def test_a_players_own_words_about_hidden_pieces_stay_theirs(new_session, dmhost):
    new_session("social-stratego", *example("social-stratego").lines[:4], "Ana: move my Doe d7 to d6")
    assert "Doe" not in dmhost("explain", "m", "5", "--as", "Ben").out
    assert "Doe" in dmhost("explain", "m", "5", "--as", "Ana").out
    assert "not for this view" in dmhost("explain", "m", "3", "--instead", "Ana: a8 a6", status=1).err


@pytest.mark.parametrize(
    "lines",
    [
        ("Ben: secret", "Ana: oops", "/undo"),
        ("Ana: rock", "Ben: secret", "/fix 1 drop"),
        ("Ben: secret", "Ana: x", "/fix 2 Ana: y", "/undo", "/undo"),
    ],
)
def test_a_move_that_is_sealed_again_is_in_no_explanation(new_session, lines):
    match = new_session("freeform", *lines, setup={"turns": "simultaneous"}).match
    shown = []
    for number in range(len(lines) + 1):
        with suppress(Refusal):
            shown.append(repr(explain(match, number, View.DMO)))
    assert len(shown) > 1 and "secret" not in "".join(shown)


def test_a_dry_run_of_a_fix_warns_of_a_secret_and_does_not_show_it(new_session):
    session = new_session("freeform", "Ana: a", "Ben: b", "Ana: secret", setup={"turns": "simultaneous"})
    told = " ".join(session.answer("/check /fix 1 drop").told())
    assert "entries 2 and 3" in told and "It reveals" in told and "secret" not in told
    session = new_session(
        "playthings",
        "Ana: 3",
        "Ben: 2",
        "Ana: first",
        "Ana: keep",
        "Ben: keep",
        "Ana: summon ravine f1",
        match_id="p",
        seed="example",
    )
    assert "hand" not in session.answer("/check /fix 4 Ana: redraw ravine, pawn, captain").refusal.message


def test_instead_says_what_would_have_happened_and_what_would_survive(session, dmhost):
    found = dmhost("explain", "m", "3", "--instead", "Ben: I 0 7", "--json").json
    assert found["instead"] == {"accepted": True, "survive": [4], "altered": [4], "breaks": None}
    assert found["events"][0]["text"] == "Ben drops I 0 7 onto A7 A8 A9 A10."
    found = dmhost("explain", "m", "2", "--instead", "Ana: T 0 1", "--as", "host", "--json").json
    assert (found["instead"]["survive"], found["instead"]["breaks"]) == ([3], 4)
    assert "Ana has played T" in found["host"]
    assert not dmhost("explain", "m", "2", "--instead", "Ana: T 0 10", "--json").json["instead"]["accepted"]
    assert dmhost("show", "m", "--json").json["entry"] == 4


def test_it_tells_what_a_later_correction_did(session, dmhost):
    session.answer("/posted"), session.answer("/fix 3 Ben: I 0 7")
    assert "taken back or replaced" in dmhost("explain", "m", "3").out
    assert "it now reads: Ana drops T 0 5 onto B5" in dmhost("explain", "m", "4").out


def test_at_the_console_it_goes_to_the_outbox_only_for_a_named_audience(new_session):
    session = new_session("cheese-hole", *LINES, "/skip all", draws=True)
    assert "Read as: J 180 1" in "\n".join(session.answer("/explain 2").told()) and session.outbox.listing() == ""
    session.answer("/explain 2 public")
    assert session.outbox.listing() == "1 ROOM text, 2 ROOM picture, 3 ROOM picture"


def test_the_log_finds_an_entry_by_its_text(session):
    assert session.answer("/log o 0 5").told() == [
        "3 [Round 1 of 2, drop 2] Ben: O 0 5\n      Ben drops O 0 5 onto A5 A6 B5 B6. No new hole."
    ]


def test_a_replay_numbers_entries_only_for_the_host(session, dmhost):
    assert "3 · Round 1" in dmhost("replay", "m", "--as", "host").out
    turns = dmhost("replay", "m", "--from", "2", "--to", "3", "--json").json["turns"]
    assert [turn["move"] for turn in turns] == ["J 180 1", "O 0 5"] and "entry" not in turns[0]
