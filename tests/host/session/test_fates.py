"""A message is a move, a proposal, chat or a refusal, and is never silently misread."""

from random import Random

import pytest

from host.session.answer import answer_json
from host.session.commands.dispatch import decide
from matches.examples import example
from rules import catalogue
from rules.seats import View
from tests.support import Table, code_in, random_table

OPEN_BOARD = {"board": ".....\n" * 5}
DOORS = example("doors-from-failure")
STARTS = {
    "squava": ("squava", OPEN_BOARD, "example", ["Ana: first"]),
    "geonim": ("geonim", {}, "example", ["Ana: first"]),
    "doors": ("doors-from-failure", DOORS.setup, DOORS.seed, ["Ana: move"]),
}


def fate(start, text):
    game, setup, seed, lines = STARTS[start]
    fields = decide(Table(game, setup, seed).play(*lines).timeline, f"Ana: {text}").fields
    if fields["kind"] == "move":
        return fields["move"]
    return f"{fields['proposal']}?" if "proposal" in fields else "chat" if "chatter" in fields else "refused"


@pytest.mark.parametrize(
    ("start", "text", "expected"),
    [
        *(("squava", text, "C3") for text in ("c3 :+1:", "c3 <:pog:123456789012345678>", "c3 :D", "„c3“", "C 3")),
        ("squava", "@Game Host c3", "C3"),
        ("squava", "ill go c3 pls", "C3"),
        ("squava", "I'm gonna go with e1", "E1?"),
        ("squava", "c3 no wait d3", "D3?"),
        ("squava", "a3 to stop her getting c1 e3 c5", "A3?"),
        ("squava", "can i get c3", "C3?"),
        ("squava", "c\u03363\u0336 d4", "D4?"),
        ("squava", "> b2\nc3", "C3?"),
        *(("squava", text, "chat") for text in ("would a1 be ok", "is c3 free", "gl hf", "> b2\nok", "c\u03363\u0336")),
        *(("squava", text, "refused") for text in ("c3 or d4", "c3 no wait", "c3 <:no:123456789012345678> d4", "z9")),
        ("geonim", "9:10\n8", "triangle 8"),
        ("geonim", "8. 9", "diamond 8 9?"),
        ("geonim", "2 :3", "triangle 2?"),
        ("doors", "im X right", "chat"),
    ],
)
def test_what_becomes_of_a_message(start, text, expected):
    assert fate(start, text) == expected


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


BEFORE = [
    "",
    "ok ",
    "hmm, ",
    "i think ",
    "im gonna go with ",
    "@Host ",
    "lol ",
    "sorry for the wait! ",
    "😅 ",
    "alright then, ",
]
AFTER = ["", " pls", " :D", " 👍", ", i guess", " because why not", ". good luck!", " :3", " <3", "\nlol", " this time"]
WRAPS = ["{}", "**{}**", "„{}“", "||{}||", "`{}`"]


@pytest.mark.parametrize(
    "game", [game for game in catalogue.shipped_ids() if not catalogue.game_class(game).host_judges]
)
def test_a_legal_move_in_chatter_never_becomes_another_move(game):
    timeline, random, reached = random_table(game, 7, 70).timeline, Random(game), 0
    moves = [entry for entry in timeline.entries if entry["kind"] == "move"]
    for entry in random.choices(moves, k=120):
        text = random.choice(BEFORE) + random.choice(WRAPS).format(entry["move"]) + random.choice(AFTER)
        fields = decide(timeline.until(entry["entry"] - 1), f"{entry['seat']}: {text}").fields
        found = fields.get("move") or fields.get("proposal")
        assert found in (None, entry["move"]), text
        reached += found is not None
    assert reached > 80


def test_a_plug_in_gets_proposals_with_no_code_of_its_own(dmhost, tmp_path):
    (tmp_path / "games").mkdir()
    (tmp_path / "games/buried_coin.py").write_text(code_in("developers/plug-ins.md"), encoding="utf-8")
    dmhost("new", "buried-coin", "--dmo", "Ana", "--ec", "Ben", "--id", "m", "--no-images")
    answer = dmhost("submit", "m", "Ana: hide it at a1, no wait, b2 is safer", "--json", status=1).json
    assert answer["proposal"] == "Ana: B2"
