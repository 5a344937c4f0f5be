"""What the session does with a proposal, with chat and with an illegal move."""

import pytest

from host.session.answer import answer_json
from matches.examples import example
from rules.seats import View
from tests.support import code_in

DOORS = example("doors-from-failure")


def test_a_proposal_keeps_its_time_and_the_record_keeps_both_sides(new_session, dmhost):
    session = new_session("square-up", "Ana: first", "/posted")
    answer = answer_json(session.answer("Ana (40s): c3 no wait d4"), "m", session.timeline)
    assert (answer["ok"], answer["proposal"], answer["chat"]) == (False, "Ana (40s): D4", False)
    assert "Ana places D4." in answer["host"] and answer["private"] == {} and session.outbox.waiting() == []
    session.answer("Ben: hurry up lol")
    assert session.answer(session.status().proposal).refusal is None and session.status().proposal is None
    assert session.timeline.entries[-1]["confirms"] == 2
    assert "c3 no wait d4\nRead as: D4\nThe host confirmed" in dmhost("explain", "m", "4").out


def test_a_cleanly_read_illegal_move_is_not_proposed_as_another(new_session):
    answer = new_session("square-up", "Ana: first", "Ana: c3").answer("Ben: ill go c3 pls")
    assert (answer.refusal.kind, answer.proposal) == ("illegal", None) and View.EC in answer.queued


@pytest.mark.parametrize(
    ("question", "offer", "told"),
    [
        ("how long do I have", "/post time", "1:30 left."),
        ("whats the score", "/post score", "Score: Ana 0, Ben 0."),
        ("is c3 free", "/post board", "A  B  C"),
        ("do tilted squares count?", "/post rule tilted", "ilted"),
    ],
)
def test_a_question_costs_nothing_and_its_answer_is_offered(new_session, monkeypatch, question, offer, told):
    monkeypatch.setattr("time.time", lambda: 1_800_000_000)
    session = new_session("square-up", "Ana: first", "/posted")
    for name in ("Ana", "Ben"):
        answer = session.answer(f"{name}: {question}")
        assert (answer.is_chat, answer.offer, answer.told(), session.outbox.waiting()) == (True, offer, [], [])
    assert told in session.answer(offer).posts[View.PUBLIC]


def test_every_replacement_of_a_sealed_move_is_pointed_out(new_session):
    session = new_session("doors-from-failure", "Ana: move", "Ana: up", setup=DOORS.setup, seed=DOORS.seed)
    assert "CHECK: this replaces ‹dmo›'s sealed move, “up”" in " ".join(session.answer("Ana: right").told())


def test_a_plug_in_gets_proposals_with_no_code_of_its_own(dmhost, tmp_path):
    (tmp_path / "games").mkdir()
    (tmp_path / "games/buried_coin.py").write_text(code_in("developers/plug-ins.md"), encoding="utf-8")
    dmhost("new", "buried-coin", "--dmo", "Ana", "--ec", "Ben", "--id", "m", "--no-images")
    answer = dmhost("submit", "m", "Ana: hide it at a1, no wait, b2 is safer", "--json", status=1).json
    assert answer["proposal"] == "Ana: B2"
