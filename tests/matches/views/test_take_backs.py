"""A line that no longer stands shows a viewer only what was delivered to them."""

import json
from pathlib import Path

import pytest

from matches.examples import example
from rules.seats import View, named
from tests.support import FIXTURES, Table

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
    for line in ("Ana: a1 b2 c33", "/post refusal for Ana", "/posted", "Ana: a1 b2 c3"):
        session.answer(line)
    assert "Not accepted" in shown("Ana") and "Not accepted" not in shown("Ben")


def test_an_older_record_quotes_nothing_that_was_taken_back(dmhost):
    dmhost("import", FIXTURES / "format-1-revision-1/social-stratego.yaml", "--id", "m")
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


def all_that_is_copied(dmhost):
    copied = []
    while "Nothing is waiting" not in (answer := dmhost("submit", "m", "/copy", "--json").json["host"]):
        copied.append(answer)
    return "\n".join(copied)


def test_an_army_under_the_wrong_name_is_neither_queued_nor_quoted(new_session, dmhost):
    new_session("social-stratego", "/posted")
    army = Table("social-stratego").play(ARMIES[1]).timeline.entries[-1]["move"]
    answer = dmhost("submit", "m", f"Ana: {army}", "--json", status=1).json
    assert answer["outbox"] == [] and "H1" in answer["error"]["message"]
    assert answer["private"]["Ana"].startswith("Not accepted: your message could not be taken as a move.")
    for line in (f"Ben: {army}", "/undo"):
        dmhost("submit", "m", line)
    assert "Not accepted" not in all_that_is_copied(dmhost)


def test_the_reason_for_refusing_a_secret_move_waits_until_its_sender_is_confirmed(new_session, dmhost, shown):
    new_session("line-control", "Ana: placer", "/posted")
    answer = dmhost("submit", "m", "Ana: a1 b2 z9", "--json", status=1).json
    assert "Z9" not in all_that_is_copied(dmhost) + answer["private"]["Ana"] + shown("Ana")
    assert "Z9" in dmhost("submit", "m", answer["offer"], "--json").json["private"]["Ana"]
    assert "Z9" in all_that_is_copied(dmhost)


def test_a_header_confirms_the_sender_of_a_secret_move(new_session):
    session = new_session("line-control", "Ana: placer", "/posted")
    [item] = session.answer("Ana — Today at 9:01 PM\na1 b2 z9").items
    assert "Z9" in item.content


def test_undo_takes_back_the_hosts_words_and_not_the_move_before_them(new_session, dmhost, shown):
    new_session("black-and-white", "Ana: first", "Ana: 4", "/posted", "/tell Ben Your tile 4 is in, Ana")
    assert dmhost("submit", "m", "/undo", "--json").json["waiting"] == ["Ben"]
    assert all_that_is_copied(dmhost) == "" and "tile 4" not in shown("Ben")


def test_words_that_were_delivered_are_taken_back_openly_and_leave_the_clock_alone(new_session):
    session = new_session("square-up", "Ana: first", "/say Ana is out", "/posted")
    clock = session.outbox.deadlines()
    [item] = session.answer("/undo").items
    assert "Taken back: Ana is out" in item.content and session.outbox.deadlines() == clock


def test_earlier_words_can_be_dropped_by_a_fix(new_session, dmhost):
    new_session("square-up", "/tell Ben a secret", "Ana: first", "/fix 1 drop")
    assert "a secret" not in all_that_is_copied(dmhost)


def test_an_undo_in_an_older_record_still_passes_over_the_hosts_words(dmhost):
    dmhost("import", FIXTURES / "undo-over-say/square-up.yaml", "--id", "m")
    dmhost("verify", "m")
    assert (
        dmhost("show", "m", "--json").json["cells"] == {}
        and "Are you there" in dmhost("replay", "m", "--as", "Ben").out
    )
    for _ in ("/winner", "/tell"):
        dmhost("submit", "m", "/undo")
    told = dmhost("replay", "m", "--as", "Ben", "--json").json["turns"]
    assert [turn["text"] for turn in told if turn["kind"] == "say" and turn["stands"]] == ["Back in five"]
    dmhost("verify", "m")


@pytest.mark.parametrize(
    "lines",
    [
        ("/put d4 Ana Spy", "/skip all", "/hide d4"),
        ("/put d4 Ana Spy", "/move d4 c4", "/skip all", "/hide c4", "/posted", "/clear c4"),
        ("/put d4 Ana Spy", "/clear d4", "/skip all", "/put d4 Ana Spy unseen", "/posted"),
        ("/put d4 Ana Spy; /hide d4", "/skip all"),
        ("/put a1 Ben", "/put d4 Ana Spy", "/skip all", "/hide d4", "/posted", "/fix 1 /put a2 Ben"),
        ("/put d4 Ana Spy", "/undo"),
        ("/say the Spy is on D4", "/skip all"),
    ],
)
def test_a_secret_that_nobody_was_told_is_published_nowhere(new_session, dmhost, shown, lines):
    session = new_session("freeform", *lines, setup={"board": "5x5"})
    past = [dmhost("show", "m", "--at", n, "--json").out for n in range(len(session.timeline.entries))]
    assert "Spy" not in shown("public") + shown("Ben") + "".join(past) + all_that_is_copied(dmhost)
    assert "Spy" in shown("host")


def test_a_skipped_secret_stays_out_of_a_copy_of_the_record(new_session, dmhost):
    new_session("freeform", "/put d4 Ana Spy", "/skip all", "/hide d4", setup={"board": "5x5"})
    dmhost("import", "archive/m/record.yaml", "--archive", "other")
    assert "Spy" not in dmhost("replay", "m", "--archive", "other").out


def test_a_skipped_line_is_in_the_replay_once_its_secret_is_known(new_session, dmhost):
    lines = ("/put a1 Ben Mole", "/put d4 Ana Spy", "/skip all", "/hide d4", "/reveal d4", "/posted")
    new_session("freeform", *lines, setup={"board": "5x5"})
    assert "not posted" not in dmhost("replay", "m").out


def test_a_skipped_battle_tells_no_hidden_ranks(new_session, shown):
    battle = ("Ana: b7 b5", "Ben: b2 b4", "/posted", "Ana: b5 b4", "Ana: lphabet", "Ben: lphabet", "/skip all")
    session = new_session("social-stratego", *ARMIES, *battle)
    [result] = [event.text for event in session.timeline.now.position.events if event.reveals]
    result = named(result, session.timeline.details.names)
    assert result in shown("host") and result not in shown("public")


def test_a_skipped_battle_does_not_name_a_winner_that_turns_face_down_again(new_session, shown):
    battle = ("Ana: b7 b5", "Ben: b2 b4", "/posted", "Ana: b5 b4", "Ana: lphabet", "Ben: lphabet", "/skip all")
    session = new_session("social-stratego", *ARMIES, *battle, setup={"reveal": "battle"})
    winner = session.timeline.now.game.observe(View.HOST).cells["B4"].name
    assert f"'s {winner}" in shown("host") and f"'s {winner}" not in shown("public")


def test_a_position_that_was_posted_and_then_undone_is_shown_as_it_stood(new_session, dmhost):
    new_session("square-up", "Ana: first", "Ana: c3", "/posted", "/undo")
    assert "C3" in dmhost("show", "m", "--at", 2, "--json").json["cells"]


def test_a_held_board_is_in_no_explanation(new_session, dmhost):
    session = new_session("victory-in-choice", "Ana: squava", draws=True)
    assert [item.kind for item in session.answer("/explain 1 public").items] == ["text"]
    assert dmhost("explain", "m", 1, "--json").json["images"] == {}
