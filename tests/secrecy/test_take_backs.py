"""A line that no longer stands shows a viewer only what was delivered to them."""

import json
from pathlib import Path

import pytest

from matches.examples import example

ARMIES = example("social-stratego").lines[:2]


@pytest.fixture
def shown(dmhost):
    """All that the replay, the exports and the explanations give one viewer."""

    def run(view):
        texts = [dmhost("replay", "m", "--as", view).out]
        for number in range(dmhost("show", "m", "--json").json["entry"] + 1):
            texts.append(dmhost("replay", "m", "--as", view, "--to", number, "--json").out)
            found = dmhost("explain", "m", number, "--as", view, "--json", status=None).json
            texts.append(json.dumps(found | {"rules": None, "text": None}))
        for form in ("json", "csv", "md", "wiki", "html", "yaml"):
            dmhost("export", "m", "--as", view, "--no-images", "-o", f"{view}.{form}")
            texts.append(Path(f"{view}.{form}").read_text(encoding="utf-8"))
        return "\n".join(texts)

    return run


def test_a_battle_that_was_taken_back_names_no_piece(new_session, shown):
    lines = ("Ana: b7 b5", "Ben: b2 b4", "/skip all", "Ana: b5 b4", "Ana: lphabet", "/undo", "/undo")
    new_session("social-stratego", *ARMIES, *lines)
    assert "Fox attacks" in shown("host") and "Fox attacks" not in shown("public") + shown("Ben")


@pytest.mark.parametrize("slip", ["", " and", ", Ant"], ids=["accepted", "padded", "faulty"])
def test_an_army_under_the_wrong_name_never_reaches_that_player(new_session, shown, slip):
    session = new_session("social-stratego")
    army = ARMIES[1].removeprefix("Ben:")
    for name in (army, army.replace("1", "8").replace("2", "7")):
        if not session.answer(f"Ana:{name}{slip}").refusal:
            session.answer("/undo")
    session.answer(ARMIES[1])
    told = shown("Ana")
    assert "Sealed for Ana" not in told and "Not accepted" not in told


def test_undone_turns_do_not_list_a_hand_that_is_yet_to_be_drawn(new_session, shown):
    opening = ("Ana: 2", "Ben: 2", "Ana: first", "Ana: keep", "Ben: keep", "/posted")
    new_session("playthings", *opening, "Ana: pass", "Ben: pass", "Ana: pass", "/undo", "/undo", "/undo")
    assert "passes" in shown("host") and "passes" not in shown("public")


def test_a_piece_that_a_fix_hid_is_named_nowhere(new_session, shown, dmhost):
    new_session("freeform", "/put a1 Ana Spy", setup={"board": "3x3"})
    screen = dmhost("submit", "m", "/fix 1 /put a1 Ana Spy hidden").out
    assert "Spy" not in screen.partition("ROOM")[2].partition("ONLY Ana")[0] + shown("public")
    dmhost("submit", "m", "/undo")
    answer = dmhost("submit", "m", "/fix 1 /put a1 Ana Spy hidden", "--json").json
    assert answer["public"].startswith("Correction") and "Spy" not in answer["public"]


def test_what_was_delivered_stays_in_the_replay_through_a_backup(new_session, dmhost):
    new_session("line-control", "Ana: placer", "Ana: a1 b2 c3", "Ben: g7", "/posted")
    assert "Secrets that had already been shown: the sealed moves." in dmhost("submit", "m", "/undo").out
    dmhost("import", "archive/m/record.yaml", "--archive", "other")
    turns = dmhost("replay", "m", "--archive", "other", "--json").json["turns"]
    assert [turn["kind"] for turn in turns if not turn["stands"] and "A1 B2 C3" in turn["text"]]


def test_a_refusal_that_was_passed_on_is_in_its_players_replay(new_session, shown):
    session = new_session("line-control", "Ana: placer")
    for line in ("Ana: a1 b2 c33", "/posted", "Ana: a1 b2 c3"):
        session.answer(line)
    assert "Not accepted" in shown("Ana") and "Not accepted" not in shown("Ben")


def test_an_older_record_quotes_nothing_that_was_taken_back(dmhost):
    dmhost(
        "import", Path(__file__).parents[1] / "record/fixtures/format-1-revision-1/social-stratego.yaml", "--id", "m"
    )
    stand = {
        view: [t["stands"] for t in dmhost("replay", "m", "--as", view, "--json").json["turns"]]
        for view in ("public", "host")
    }
    assert all(stand["public"]) and not all(stand["host"])


def test_the_working_of_a_battle_was_never_posted(new_session, dmhost):
    battle = ("Ana: b7 b5", "Ben: b2 b4", "Ana: b5 b4", "Ana: lphabet", "Ben: lphabet")
    new_session("social-stratego", *ARMIES, *battle, "/posted", "/undo")
    for view, has_working in (("host", True), ("public", False)):
        [turn] = [t for t in dmhost("replay", "m", "--as", view, "--json").json["turns"] if not t["stands"]]
        assert any(event["working"] for event in turn["events"]) == has_working


def test_a_refusal_that_might_be_the_opponents_new_secret_is_kept_from_the_replay(new_session, shown):
    session = new_session("line-control", "Ana: placer", "Ben: g7")
    session.answer("Ana: f6")
    assert "Not accepted" not in shown("Ana")


def test_a_slip_after_an_earlier_correction_leaves_no_second_mark(new_session, dmhost):
    lines = ("Ana: c6 a3 f3", "Ben: a1", "Ben: e5 g1 d6", "/posted", "/fix 3 Ben: e4", "Ana: g4", "Ana: b3 e7 e6")
    new_session("line-control", "Ana: placer", *lines, "Ben: a6", "/undo", "/undo", "/undo")
    assert dmhost("replay", "m", "--as", "Ben").out.count("Correction by the host") == 1
