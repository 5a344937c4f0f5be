"""An overruling wherever a match is looked at, and steps by their labels."""

import pytest

LINES = ("Ana: first", "Ana: a1", "Ben: a1", "Ben: b2", "/put e5 Ana -- I lost her message", "Ana: c3", "Ben: d4")


@pytest.fixture
def played(new_session):
    session = new_session("square-up")
    return session, [session.answer(line) for line in LINES]


def test_an_illegal_move_tells_the_host_how_to_let_it_stand(played):
    assert "make its changes with /put, /move, /clear or /award, then /turn Ana." in " ".join(
        played[1][2].told()
    ).replace("‹dmo›", "Ana")


def test_it_is_marked_in_a_replay_an_explanation_and_the_verification(played, dmhost):
    for command in (("replay", "m"), ("explain", "m", 5), ("verify", "m")):
        shown = dmhost(*command).out
        assert shown.lower().count("overruled by the host") == 1 and "I lost her message" in shown
    assert [each["entry"] for each in dmhost("verify", "m", "--json").json["overrulings"]] == [5]


@pytest.mark.parametrize("form", ["json", "csv", "md", "wiki", "html"])
def test_it_is_marked_in_an_export(played, dmhost, tmp_path, form):
    dmhost("export", "m", "-o", f"m.{form}")
    mark = "overrule" if form in ("json", "csv") else "overruled by the host"
    assert mark in (tmp_path / f"m.{form}").read_text(encoding="utf-8").replace("common.overrule", "")


@pytest.mark.parametrize("label", ["stone 2", "Stone 2 of 24", "turn 2", "TURN2"])
def test_a_step_goes_by_its_label(played, dmhost, label):
    assert dmhost("explain", "m", label, "--json").json["entry"] == 4
    assert set(dmhost("show", "m", "--at", label, "--json").json["cells"]) == {"A1", "B2"}
    assert [turn["move"] for turn in dmhost("replay", "m", "--from", label, "--to", label, "--json").json["turns"]] == [
        "B2"
    ]


def test_a_label_means_the_step_as_it_was_corrected(played, dmhost):
    assert played[0].answer("/fix 2 Ana: a2").refusal is None
    for view in ("host", "public"):
        assert set(dmhost("show", "m", "--at", "stone 2", "--as", view, "--json").json["cells"]) == {"A2", "B2"}
    assert "Ana places A2" in " ".join(played[0].answer("/explain stone 1").told())


def test_a_label_that_fits_no_step_or_two_is_refused(new_session, dmhost):
    bout = ("Ana: first", "Ana: a1", "/forfeit Ana late", "Ana: hap in a row", "Ana: first", "Ana: a1 RCW")
    new_session("victory-in-choice", "Ana: square up", *bout)
    assert "The latest is “Game 2: Symbol 1 of 24”" in dmhost("explain", "m", "turn 9", status=1).err
    assert "could be “Game 1: Opening” (entry 2) or" in dmhost("explain", "m", "opening", status=1).err
    assert dmhost("explain", "m", "game 2 symbol 1", "--json").json["entry"] == 7
