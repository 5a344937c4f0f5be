"""What waits for the host, even when plain messages are taken without asking."""

import sqlite3
from contextlib import closing

import pytest

from host.session import inbox
from host.session.lines.inbox_storage import InboxStorage, Received
from matches.store.archive import Archive
from rules.seats import DMO, EC, View
from tests.support import ROOT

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


def arrive(session, seat, text, after=5, in_room=False, unusual=""):
    place = View.PUBLIC if in_room else seat.view
    message = Received(int(after * 1000) + 10**6, seat, place, 1, text, NOON + after, unusual=unusual)
    session.inbox.add([message])


@pytest.mark.parametrize(
    ("game", "lines", "message", "doubt"),
    [
        ("square-up", ["Ana: first"], (DMO, "c3 no wait d4"), "proposal"),
        ("square-up", ["Ana: first"], (DMO, "c3", 91), "late"),
        ("square-up", ["Ana: first"], (DMO, "c3", -1), "early"),
        ("square-up", ["Ana: first", "Ana: a1"], (DMO, "square a1 a2 b1 b2"), "claim"),
        ("line-control", ["Ana: placer", "Ben: g7"], (EC, "a1"), "replacement"),
        ("line-control", ["Ana: placer"], (EC, "a1", 5, True), "in the room"),
        ("line-control", ["Ana: placer"], (DMO, "a1 a1 c3", 5, True), "in the room"),
        ("black-and-white", ["Ana: first"], (DMO, "4", 5, True), "in the room"),
        ("maths-matters", ["Ana: solver"], (DMO, "7 12 30", 5, True), "in the room"),
        ("square-up", ["Ana: first"], (DMO, "c3", 5, True, "is a forward"), "unusual"),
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
    assert session.take(session.status()._replace(has_bot=True).offer(NOON)).refusal is None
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
    assert session.status()._replace(read_until=NOON + 89).offer(NOON + 91) is session.status().offer(NOON + 91) is None
    offer = session.status()._replace(read_until=NOON + 91).offer(NOON + 91)
    assert session.take(offer).refusal is None
    session.answer("Ben: a1")
    assert session.take(offer).refusal.kind == "stale"


@pytest.mark.parametrize("move", ["call", "fold"])
def test_an_open_move_is_no_secret_because_cards_are_dealt_after_it(posted, move):
    session = posted("indian-poker", "Ana: first", "Ana: raise 2")
    arrive(session, EC, move, in_room=True)
    found = inbox.process(session, takes_plain=True)
    assert found.waiting is None and session.timeline.entries[-1]["move"] == move


def test_an_unusual_message_that_is_no_move_is_shown_as_what_it_is_and_holds_nothing_up(posted):
    session = posted("square-up", "Ana: first")
    arrive(session, DMO, "", 2, unusual="has the attachment message.txt")
    arrive(session, EC, "d4", 3, unusual="is a direct message")
    arrive(session, DMO, "c3", 4)
    found = inbox.process(session, takes_plain=True)
    attachment, direct = (reading.summary() for reading in found.chat)
    assert "has the attachment message.txt" in attachment and "Chat" not in attachment
    assert "is a direct message" in direct and "turn" in direct
    assert [entry["move"] for entry in session.timeline.entries[2:]] == ["C3"]


def test_a_forwarded_move_is_played_when_the_host_accepts_it(posted):
    session = posted("square-up", "Ana: first")
    arrive(session, DMO, "c3", unusual="is a forward")
    assert "is a forward" in inbox.process(session, takes_plain=True).waiting.summary()
    assert session.answer("/accept").refusal is None and session.timeline.entries[-1]["move"] == "C3"


@pytest.mark.parametrize(("seat", "after", "played"), [(DMO, 9, ["D4"]), (DMO, 200, []), (EC, 9, [])])
def test_an_unusual_message_gives_way_only_to_its_senders_plain_move(posted, seat, after, played):
    session = posted("square-up", "Ana: first")
    arrive(session, DMO, "c3", unusual="is a direct message"), arrive(session, seat, "d4", after)
    found = inbox.process(session, takes_plain=True)
    assert [entry["move"] for entry in session.timeline.entries[2:]] == played
    assert "is a direct message" in (found.chat[0] if played else found.waiting).summary()


def test_a_message_that_waited_in_an_archive_of_schema_2_still_waits(tmp_path):
    with closing(sqlite3.connect(tmp_path / "archive.sqlite")) as old:
        old.executescript((ROOT / "tests/matches/fixtures/archive-schema-2.sql").read_text("utf-8"))
        old.executescript("INSERT INTO inbox VALUES ('m', 7, 'ec', 'ec', 1, 'g7', 5.0, 0, 'waiting', '')")
    with Archive(tmp_path) as archive:
        assert InboxStorage(archive.db, "m").having("waiting") == [Received(7, EC, View.EC, 1, "g7", 5.0)]


def test_the_routine_key_does_not_resend_a_post_that_may_have_arrived(new_session):
    session = new_session("square-up")
    assert session.status()._replace(has_bot=True).offer(0).line == "/send"
    session.outbox.state.set("told to look", [session.outbox.waiting()[0].id])
    assert session.status()._replace(has_bot=True).offer(0) is None
