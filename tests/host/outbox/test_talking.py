"""The host's own words, ready answers, and fewer pastes."""

import pytest

from host.session.in_memory.example_boards import example_frame
from matches.examples import example
from rules.seats import View

CAST = [{"name": "Madeup", "Quiz": 1}, {"name": "Invented", "Quiz": 2}]


@pytest.fixture
def pasted(monkeypatch):
    copied = []
    monkeypatch.setattr("host.console.clipboard.Clipboard.copy", lambda self, content: copied.append(content) or True)

    def paste_all(session):
        copied.clear()
        while session.outbox.due():
            session.answer("/copy")
        return list(copied)

    return paste_all


def test_the_hosts_words_are_posted_and_on_the_record_for_those_they_reach(new_session, dmhost):
    session = new_session("square-up", "/posted", "/say Good luck, @everyone", "/tell Ben a hint for Ana", "/skip 2")
    session.answer("/tell Ana your hint")
    assert [(item.audience, item.content[:9]) for item in session.outbox.waiting()] == [
        (View.PUBLIC, "Good luck"),
        (View.DMO, "your hint"),
    ]
    told = {view: dmhost("replay", "m", "--as", view).out for view in ("Ana", "Ben", "host")}
    assert "your hint" in told["Ana"] and "hint" not in told["Ben"] and "Good luck" in told["Ben"]
    assert "a hint for Ana" in told["host"] and dmhost("verify", "m")


def test_a_hidden_score_is_not_posted(new_session):
    session = new_session("line-control", "Ana: placer", "Ana: a1 b2 c3", "Ben: g7")
    assert session.answer("/post score").posts == {View.PUBLIC: "The score is not shown yet."}


def test_a_held_board_cannot_be_asked_for_early(new_session):
    assert "is held" in new_session("victory-in-choice", "Ana: squava").answer("/post board").refusal.message


def test_an_answer_goes_when_play_moves_on(new_session):
    session = new_session("square-up", "Ana: first", "/posted", "/post time for Ana", "Ana: c3")
    assert [item.audience for item in session.outbox.waiting()] == [View.PUBLIC]


def test_a_pause_is_announced_unless_it_ends_before_anyone_hears(new_session, pasted):
    session = new_session("square-up", "Ana: first", "/posted", "/clock pause", "/clock resume")
    assert pasted(session) == []
    session.answer("/clock pause")
    assert pasted(session) == ["The clock is paused: 1:30 left."]
    session.answer("/clock resume")
    assert pasted(session) == ["The clock is running again: 1:30 left."]


def test_the_rules_go_through_the_outbox_in_reading_order(new_session, pasted):
    pastes = pasted(new_session("victory-in-choice", "/posted", "/post rules", draws=True))
    names = [getattr(paste, "name", "") or paste for paste in pastes]
    at = next(number for number, name in enumerate(names) if name.startswith("hap-in-a-row-example"))
    assert "Victory in Choice" in names[0] and "hap a1 b2 d4" in names[at - 1] and names[at + 1].startswith("hap-in")


def test_the_rules_picture_has_this_matchs_cast_and_no_real_army(new_session):
    session = new_session("social-stratego", setup={"cast": CAST})
    frame = example_frame("social-stratego", session.timeline)
    assert "Madeup" in repr(frame) and "Fox" not in repr(frame) and frame.band == "EXAMPLE"


def test_a_battle_is_six_pastes(new_session, pasted):
    armies = example("social-stratego").lines[:2]
    session = new_session("social-stratego", *armies, "Ana: b7 b5", "/posted", draws=True)
    assert len(session.answer("Ben: b2 b4").images) == 3
    assert [item.audience for item in session.outbox.waiting()] == [View.PUBLIC, View.PUBLIC, View.EC]
    pasted(session)
    pastes = [
        each
        for line in ("Ana: b5 b4", "Ana: lphabet", "Ben: lphabet")
        for each in session.answer(line) and pasted(session)
    ]
    assert len(pastes) == 6 and not any("Receipt" in str(paste) for paste in pastes)


def test_a_viewers_texts_in_a_row_are_one_paste(new_session, pasted):
    [paste] = pasted(new_session("square-up", "/posted", "/say One.", "/say Two."))
    assert paste.startswith("One.") and "Two." in paste


@pytest.mark.parametrize(("chat", "counts_down"), [("discord", True), ("plain", False)])
def test_a_pasted_discord_post_carries_its_countdown(new_session, pasted, monkeypatch, chat, counts_down):
    monkeypatch.setattr("time.time", lambda: 1_800_000_000)
    text, _ = pasted(new_session("square-up", "/posted", "Ana: first", chat=chat, draws=True))
    assert text.endswith("Time is up <t:1800000090:R>.") == counts_down
