"""The session alone, as an asynchronous front end drives it."""

import asyncio
import threading
from contextlib import contextmanager
from dataclasses import replace

import pytest

from host.session.lines.parse import DISCORD_EPOCH_MS, Submission
from host.session.session import Session
from host.session.status import Offer
from host.session.worker import SessionWorker
from host.settings import Settings
from matches.examples import PLAYERS, example
from matches.store.archive import Archive
from matches.store.match import Match, opening_fields
from rules import catalogue
from rules.seats import DMO, EC

NOON = 1_800_000_000


def test_a_whole_match_from_a_worker_thread_on_a_made_up_clock(tmp_path, capsys):
    shipped, time, threads = example("squava"), [NOON], set()

    @contextmanager
    def opened():
        with Archive(tmp_path) as archive:
            session = Session(
                Match(archive, "m"), Settings(), lambda: threads.add(threading.current_thread()) or time[0]
            )
            session.open(opening_fields("squava", PLAYERS, shipped.setup, shipped.seed))
            yield session

    async def host(worker):
        for number, line in enumerate(shipped.lines):
            link = f"https://discord.com/channels/1/2/{(time[0] * 1000 - DISCORD_EPOCH_MS) << 22}"
            await worker.do(lambda session, link=link: session.answer(f"/posted {link}"))
            status = await worker.do(Session.status)
            [(seat, prompt)] = status.waiting.items()
            assert status.deadlines.due_at(seat, time[0]) == time[0] + prompt.prepare + 90
            time[0] += prompt.prepare + 7
            message = Submission(seat, line.partition(": ")[2], sent=time[0], message_id=str(number))
            assert (await worker.do(lambda session, message=message: session.enter(message))).refusal is None
        return await worker.do(lambda session: (session.status(), session.timeline.entries[-1]))

    with SessionWorker(opened()) as worker:
        status, last = asyncio.run(host(worker))
    assert status.outcome.winner is EC and last["took"] == 7 and last["at"].startswith("2027-01-15")
    assert len(threads) == 1 and threading.main_thread() not in threads
    assert capsys.readouterr() == ("", "")


def test_a_message_is_entered_once_and_is_never_a_command(new_session):
    session = new_session("freeform")
    assert session.enter(Submission(DMO, "/undo", message_id="7")).entry == 1
    assert session.enter(Submission(EC, "/undo", message_id="7")).refusal.kind == "stale"
    assert session.timeline.entries[1]["move"] == "/undo"


def test_an_offer_cannot_hit_the_next_turn(new_session):
    session = new_session("square-up", "Ana: first")
    offer = Offer("time Ana out", "/timeout Ana", session.status().step)
    session.answer("Ana: a1"), session.answer("Ben: b2")
    assert session.take(offer).refusal.kind == "stale"
    assert session.take(offer._replace(step=session.status().step)).refusal is None


@pytest.mark.parametrize(
    ("game", "before", "line", "continues"),
    [
        ("line-control", ["Ana: placer"], "Ana: a1 b2 c3", True),
        ("line-control", ["Ana: placer", "Ana: a1 b2 c3"], "Ben: g7", False),
        ("square-up", ["Ana: first", "Ana: a1"], "Ana: square a1 a2 b1 b2", True),
        ("square-up", ["Ana: first"], "/award Ana 1 why", True),
        ("squava", ["Ana: first"], "/timeout Ana", False),
        ("maths-matters", ["Ana: solver"], "/timeout Ana", True),
        ("hap-in-a-row", ["Ana: first", "Ana: a1 RTB", "Ben: a2 GTB", "Ana: a3 BTB"], "Ben: hap a1 a2 a3", True),
    ],
)
def test_what_ends_a_step(new_session, game, before, line, continues):
    session = new_session(game, *before)
    step = session.status().step
    assert session.answer(line).refusal is None and (session.status().step == step) == continues


def test_no_ruling_or_clock_depends_on_a_caption(new_session, monkeypatch):
    game = catalogue.game_class("line-control")
    real = game.scene
    monkeypatch.setattr(game, "scene", lambda self, view: replace(real(self, view), label=f"Due: {self.slots.empty}"))
    session = new_session("line-control", "Ana: placer", "/posted")
    session.answer("Ana: a1 b2 z9"), session.answer("Ben: g7")
    assert session.status().deadlines.is_running and session.answer("/enforce Ana").refusal is None
