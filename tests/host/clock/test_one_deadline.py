"""Seeded runs of all that can happen to a deadline, checked against a stopwatch that knows the true time."""

import asyncio
from collections import Counter
from random import Random
from types import SimpleNamespace

import pytest

from host.console.prompt import Typing
from host.console.status_bar import StatusBar
from host.outbox.delivery import Delivery, Posted
from host.outbox.outgoing import NotPosted
from host.session import inbox
from host.session.lines.inbox_storage import Received
from host.settings import Settings
from host.web import match_state
from host.web.open_match import OpenMatch
from host.web.routes import stream
from matches.examples import PLAYERS
from matches.replay.verify import replay_and_compare
from matches.store.archive import Archive
from matches.store.match import Match, opening_fields
from rules.random_play import random_move
from rules.seats import SEATS, View
from tests.host.clock.hosting import FakeTime, countdown_in
from tests.support import session_for

GAMES = ("square-up", "line-control", "indian-poker", "black-and-white-2")
"""In each, a late move is refused. Two have private posts, and one awaits both players."""
NO_PICTURES = SimpleNamespace(show=lambda frame, look: None)


class Stopwatch:
    """What the rules of time say, second by second, for those who are awaited."""

    def __init__(self, limits):
        self.left, self.started, self.cuts = dict(limits), set(), {}
        self.is_paused = self.room_knows_pause = self.will_resume = False

    def tick(self, seconds):
        for seat in () if self.is_paused else self.started:
            self.left[seat] -= seconds

    def room_is_told(self, reached):
        if self.will_resume:
            self.is_paused = self.will_resume = False
        self.room_knows_pause = self.is_paused
        self.left |= {seat: min(self.left[seat], cut) for seat, cut in self.cuts.items()}
        self.cuts.clear()
        self.started |= reached & self.left.keys()

    def host_types(self, word):
        if word == "pause":
            self.is_paused, self.will_resume = True, False
        elif word == "resume":
            self.is_paused = self.will_resume = self.room_knows_pause
        elif word.startswith("+"):
            self.left = {seat: left + int(word) for seat, left in self.left.items()}
            self.cuts = {seat: cut + int(word) for seat, cut in self.cuts.items()}
        else:
            self.cuts = {s: int(word) for s in self.started if int(word) < self.left[s]}
            self.left |= {seat: int(word) for seat in self.left if seat not in self.cuts}


class Run:
    """It is the chat too, and so the transport of every audience."""

    can_search = True

    def __init__(self, archive, seed):
        self.archive, self.random, self.time, self.users = archive, Random(seed), FakeTime(), {}
        self.fast_by, self.seen = self.random.choice([0, 30, -30, 7200, -7200]), Counter()
        self.unread, self.is_late, self.failing, self.ids = [], {}, set(), 0
        self.restart()
        self.session.open(opening_fields(GAMES[seed % len(GAMES)], PLAYERS, {}, str(seed), chat="discord"))
        self.stopwatch = None
        # From its first post, the bot learns how wrong the computer's clock is.
        self.post_what_waits()
        self.session.answer(f"Ana: {next(iter(self.session.status().waiting.values())).example}")
        self.step = None
        self.note_new_step()

    def restart(self):
        self.session = session_for(Match(self.archive, "m"), Settings(), False, lambda: self.time() + self.fast_by)

    def note_new_step(self):
        status = self.session.status()
        if status.step != self.step:
            self.step, self.stopwatch = status.step, Stopwatch({s: p.seconds for s, p in status.waiting.items()})

    # The chat.

    async def find(self, message, last_posts): ...

    async def check_audience(self): ...

    async def post(self, message):
        if message.audience in self.failing:
            self.seen["failed post"] += 1
            raise NotPosted("Discord answered 403")
        self.last_text = message.text + message.extras
        return Posted(self.time(), {})

    def post_what_waits(self):
        async def with_outbox(work):
            return work(self.session.outbox)

        async def deliver():
            async for attempt in Delivery(with_outbox, lambda *_: self).run(lambda outbox: outbox.due()):
                if self.stopwatch and not attempt.fault:
                    self.note_posted(attempt.audience)

        asyncio.run(deliver())

    def note_posted(self, audience):
        waiting = {item.audience for item in self.session.outbox.waiting()}
        if View.PUBLIC in waiting:
            return
        watch = self.stopwatch
        watch.room_is_told({s for s in SEATS if s.view not in waiting and audience in (View.PUBLIC, s.view)})
        running = [watch.left[seat] for seat in self.session.status().waiting if seat in watch.started]
        if "Time is up <t:" in self.last_text and running:
            self.seen["countdown"] += 1
            assert countdown_in(self.last_text) == pytest.approx(self.time() + min(running), abs=1)

    # What may happen.

    def wait(self):
        seconds = self.random.choice([1, 5, 20, 30, 45, 60])
        self.time.passes(seconds)
        self.stopwatch.tick(seconds)

    def break_a_channel(self):
        self.failing = set(self.random.sample([View.PUBLIC, View.DMO, View.EC], self.random.choice([0, 0, 1])))

    def change_the_clock(self):
        word = self.random.choice(["pause", "resume", "resume", "+30", "60", "15"])
        if self.session.answer(f"/clock {word}").refusal is None:
            self.seen[word] += 1
            self.stopwatch.host_types(word)
        # No message shares its instant with a change, for which of the two came first could not be told.
        self.time.passes(1), self.stopwatch.tick(1)

    def send_a_move(self):
        """It stays unread, as in a drop, until the bot next reads."""
        game = self.session.timeline.now.game
        seats = [seat for seat in game.waiting() if seat in self.stopwatch.started]
        if seats and not self.unread:
            seat, self.ids = self.random.choice(seats), self.ids + 1
            self.unread.append(
                Received(self.ids, seat, seat.view, 1, random_move(game, seat, self.random), self.time())
            )
            self.is_late[self.ids] = self.stopwatch.left[seat] < 0
            self.time.passes(1), self.stopwatch.tick(1)

    def read(self):
        for message in inbox.receive(self.session, self.unread, {}):
            refusal = self.session.answer("/accept").refusal
            entry = self.session.timeline.entries[-1]
            is_late = self.is_late[message.id]
            self.seen["late" if is_late else "timely"] += 1
            assert (refusal is not None and refusal.kind == "late") == is_late == (entry["took"] > entry["allowed"])
            if is_late and self.random.random() < 0.7:
                self.session.answer(f"/enforce {message.seat.value}")
            self.note_new_step()
        self.unread = []

    def check_the_screens(self):
        status, watch = self.session.status(), self.stopwatch
        running = [watch.left[seat] for seat in status.waiting if seat in watch.started]
        if not running:
            return
        digits = "{}:{:02}".format(*divmod(abs(min(running)), 60))
        bar = StatusBar(Typing())
        bar.refresh(self.session)
        desk = match_state.state_of(self.session, OpenMatch(None), NO_PICTURES, View.PUBLIC)["clock"]
        assert desk["face"] == stream.state_of(self.session)["clock"]["face"] == digits
        assert desk["phase"] == ("paused" if watch.is_paused else "up" if min(running) < 0 else "running")
        assert f" {digits} " in "".join(text for _, text in bar.text(lambda: None))


@pytest.mark.parametrize("seeds", [range(8), range(8, 16)])
def test_a_message_is_late_exactly_when_it_was_sent_after_the_deadline_then_in_force(tmp_path, seeds):
    seen = Counter()
    for seed in seeds:
        with Archive(tmp_path / str(seed)) as archive:
            run = Run(archive, seed)
            happenings = [run.wait, run.post_what_waits, run.send_a_move, run.read, run.change_the_clock] * 3
            happenings += [run.break_a_channel, run.restart, run.post_what_waits]
            for _ in range(120):
                if run.session.status().outcome:
                    break
                run.random.choice(happenings)()
                run.check_the_screens()
            assert replay_and_compare(run.session.timeline.entries)
            seen += run.seen
    assert min(seen[what] for what in ("late", "timely", "failed post", "countdown", "pause", "resume", "15")) >= 3, (
        seen
    )
