"""What waits for the host, even when plain messages are taken without asking."""

import pytest

from host.session import inbox
from matches.inbox_state import Received
from rules.seats import DMO, EC, View

NOON = 1_800_000_000
PLAYTHINGS = ("Ana: 2", "Ben: 2", "Ana: first", "Ana: keep", "Ben: keep")


@pytest.fixture
def posted(new_session, monkeypatch):
    monkeypatch.setattr("time.time", lambda: NOON)

    def start(game, *lines):
        session = new_session(game, *lines)
        session.outbox.finish(session.outbox.due(), posted=NOON)
        return session

    return start


def arrive(session, seat, text, after=5, in_room=False, number=None):
    message = Received(
        number or int(after * 1000) + 10**6, seat, View.PUBLIC if in_room else seat.view, 1, text, NOON + after
    )
    inbox.receive(session, [message], {})


@pytest.mark.parametrize(
    ("game", "lines", "message", "doubt"),
    [
        ("square-up", ["Ana: first"], (DMO, "c3 no wait d4"), "proposal"),
        ("square-up", ["Ana: first"], (DMO, "c3", 91), "late"),
        ("square-up", ["Ana: first"], (DMO, "c3", -1), "early"),
        ("square-up", ["Ana: first", "Ana: a1"], (DMO, "square a1 a2 b1 b2"), "claim"),
        ("line-control", ["Ana: placer", "Ben: g7"], (EC, "a1"), "replacement"),
        ("line-control", ["Ana: placer"], (EC, "a1", 5, True), "in the room"),
        ("maths-matters", ["Ana: solver"], (DMO, "7 7 99"), "priced"),
        ("playthings", PLAYTHINGS, (DMO, "a1 a2"), "priced"),
        ("freeform", [], (DMO, "gl hf"), "any text"),
        ("square-up", ["Ana: first"], (DMO, "c3 https://example.invalid/api/webhooks/1/token"), "unusable"),
    ],
)
def test_these_always_wait(posted, game, lines, message, doubt):
    session = posted(game, *lines)
    arrive(session, *message)
    found = inbox.process(session, takes_plain=True)
    assert (found.answer, found.waiting.doubt, len(session.timeline.entries)) == (None, doubt, len(lines) + 1)


def test_the_message_after_a_priced_slip_waits_too(posted):
    session = posted("playthings", *PLAYTHINGS)
    arrive(session, DMO, "a1 a2"), arrive(session, DMO, "pass", 9)
    assert session.answer("/accept").refusal.kind == "illegal"
    assert inbox.process(session, takes_plain=True).waiting.doubt == "after a slip"


def test_a_move_waits_behind_a_claim_so_that_its_window_stays_open(posted):
    session = posted("square-up", "Ana: first", "Ana: a1")
    arrive(session, EC, "e5", 9), arrive(session, DMO, "square a1 a2 b1 b2", 5), arrive(session, EC, "nice", 2)
    found = inbox.process(session, takes_plain=True)
    assert [reading.message.text for reading in found.chat] == ["nice"] and found.waiting.doubt == "claim"
    assert session.take(session.status().offer(NOON, has_bot=True)).refusal is None
    assert inbox.process(session, takes_plain=True).answer.entry == 4 and session.timeline.entries[4]["took"] == 9


def test_chat_is_no_entry_unless_it_is_enforced(posted):
    session = posted("square-up", "Ana: first")
    arrive(session, DMO, "i refuse lol")
    assert inbox.process(session, takes_plain=True).chat and len(session.timeline.entries) == 2
    assert session.answer("/enforce Ana").refusal is None
    assert [entry["kind"] for entry in session.timeline.entries[2:]] == ["refusal", "enforce"]


def test_a_pause_is_not_charged_and_a_late_move_can_be_let_stand(posted, monkeypatch):
    session = posted("square-up", "Ana: first")
    for seconds, line in ((30, "/clock pause"), (130, "/clock resume")):
        monkeypatch.setattr("time.time", lambda seconds=seconds: NOON + seconds)
        session.answer(line)
    arrive(session, DMO, "c3", 200)
    assert inbox.process(session, takes_plain=True).waiting.took == 100
    assert session.answer("/accept untimed").refusal is None and "took" not in session.timeline.entries[-1]


def test_a_time_out_is_offered_at_the_bell_and_only_for_its_own_step(posted):
    session = posted("square-up", "Ana: first")
    assert session.status().offer(NOON + 89, has_bot=True) is session.status().offer(NOON + 91, has_bot=False) is None
    offer = session.status().offer(NOON + 91, has_bot=True)
    assert session.take(offer).refusal is None
    session.answer("Ben: a1")
    assert session.take(offer).refusal.kind == "stale"
