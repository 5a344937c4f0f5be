"""Twin matches that differ only in lines that a viewer was never sent look the same to that viewer.

Both twins get the same moves, deliveries and corrections. In between, each makes slips of its own and mends them.
"""

import re
from contextlib import suppress
from random import Random

import pytest

from host.exports.account import Account
from host.history.explain import explain
from host.outbox import one_paste, outgoing
from host.posts import pictures
from host.session.commands.dispatch import decide
from host.settings import Settings
from matches.examples import PLAYERS, example
from matches.record.entries import Stamp
from matches.replay.corrections import has_private_news
from matches.store.archive import Archive
from matches.store.match import Match, opening_fields
from matches.views.disclosure import Disclosure
from matches.views.notices import LastPost
from rules import catalogue
from rules.events import Refusal
from rules.random_play import random_move
from rules.seats import DMO, EC, View
from tests.support import session_for

RECEIPT = re.compile("[Rr]eceipt( |=')[0-9a-f]{20}")
TABLE_LINES = ("/put {} Ana Spy", "/put {} Ben Mole hidden", "/put {} gold", "/reveal {}", "/roll 2d6", "/turn both")
STEPS = 22
USERS = {DMO: 1, EC: 2}


def plain(thing):
    return RECEIPT.sub("", repr(thing))


class Twins:
    def __init__(self, archives, game, seed):
        self.random, shipped = Random(f"{game}/{seed}"), example(game)
        self.seat = (DMO, EC)[seed % 2]
        self.views = (View.PUBLIC, self.seat.view)
        self.now = 10**9
        self.sessions = [session_for(Match(each, "m"), Settings(), seed % 3 > 0, lambda: self.now) for each in archives]
        for session in self.sessions:
            session.open(opening_fields(game, PLAYERS, shipped.setup, shipped.seed))
        self.undoable = self.slips = self.settled = 0
        for line in shipped.lines[: self.random.choice([0, 2, shipped.shown])]:
            self.both(line, compare=False)

    def play(self):
        steps = [self.move] * 3 + [self.deliver, self.deliver, self.undo, self.fix]
        steps += [self.slip_and_undo, self.slip_and_undo, self.slip_and_fix, self.slip_and_skip, self.wrong_name]
        steps += [self.wrong_words, self.skipped_secret, self.look_back]
        for _ in range(STEPS):
            self.now += 1
            self.random.choice(steps if self.sessions[0].timeline.now.game.waiting() else [self.undo, self.deliver])()
            self.same(self.outbox)
            self.same(self.discord_messages)
        self.same(self.history)

    def same(self, seen, *each):
        for view in self.views:
            first, second = (seen(session, view, *own) for session, *own in zip(self.sessions, *each, strict=True))
            assert first == second

    def both(self, *lines, compare=True):
        answers = [session.answer(line) for session, line in zip(self.sessions, (lines * 2)[:2], strict=True)]
        if compare:
            self.same(self.answer, answers)
        return answers[0]

    def line(self, game, seat=None):
        seat = seat or self.random.choice(list(game.waiting()))
        if game.commands and self.random.random() < 0.6:
            return self.random.choice(TABLE_LINES).format(self.random.choice(["a1", "b2", "c3"]))
        return f"{seat.value}: {random_move(game, seat, self.random)}"

    def audiences(self, line, instead=None):
        """Which of our viewers would be given anything by this line, or anything else than by another."""
        timeline = self.sessions[0].timeline

        def given(entered, view):
            verdict = decide(timeline, entered) if entered else None
            game = verdict.moment.game if verdict else timeline.now.game
            latest = (verdict.moment if verdict else timeline.now).position.latest(view)
            is_own = view is View.PUBLIC or game.scene(view) != game.scene(View.PUBLIC)
            board = (game.scene(view), latest) if is_own else None
            texts = [event.text for event in verdict.events if event.to is view] if verdict else []
            is_sent = verdict and (texts or has_private_news(timeline.now.position, verdict.moment.position, view))
            # A player whose picture a correction changes gets new time, which the room can tell.
            return texts, board, game.scene(view), bool(view.seat and is_sent)

        with suppress(Refusal):
            if not decide(timeline, line).refusal:
                return [[a != b for a, b in zip(given(line, v), given(instead, v), strict=True)] for v in self.views]
        return None

    def two_slips(self, instead=None):
        """Two lines that concern the same people, since a notice does tell that there was something to correct."""
        lines = [self.line(self.sessions[0].timeline.now.game) for _ in range(2)]
        first, second = ((self.audiences(line), self.audiences(line, instead)) for line in lines)
        # Whoever's move is taken back gets new time, and the room sees them pinged.
        senders = {line.partition(":")[0] for line in lines if not line.startswith("/")}
        is_usable = first == second and None not in first and len(senders) < 2
        self.slips += is_usable
        return lines if is_usable else None

    def move(self):
        self.undoable += self.both(self.line(self.sessions[0].timeline.now.game)).refusal is None

    def deliver(self):
        command = self.random.choice(["/posted", "/posted", "/skip all", "one"])
        if command != "one":
            self.both(command)
            return
        view, verb = self.random.choice(self.views), self.random.choice(["/copy", "/skip"])
        for session in self.sessions:
            self.pass_on(session, verb, view, most=1)

    @staticmethod
    def pass_on(session, verb, view, most=None, entry=None):
        items = enumerate(session.outbox.state.outbox(), 1)
        numbers = [n for n, item in items if item.audience is view and not item.done and entry in (None, item.entry)]
        for number in numbers[:most]:
            assert session.answer(f"{verb} {number}").refusal is None

    def undo(self):
        if self.undoable:
            self.undoable -= 1
            assert self.both("/undo a slip").refusal is None

    def fix(self):
        chains = [
            [p for p in session.timeline.now.position.backwards() if p.depth > self.settled][:3]
            for session in self.sessions
        ]
        if chains[0] and (before := chains[0][back := self.random.randrange(len(chains[0]))].before.game).waiting():
            line = self.random.choice(["drop", self.line(before), self.line(before)])
            self.undoable += self.both(*(f"/fix {chain[back].line.entry} {line}" for chain in chains)).refusal is None

    def slip_and_undo(self):
        self.deliver_receipts()
        for session in self.sessions:
            made = 0
            for _ in range(self.random.randrange(4)):
                if (game := session.timeline.now.game).waiting():
                    made += session.answer(self.line(game)).refusal is None
                    self.pass_on(session, "/copy", self.seat.other.view, entry=len(session.timeline.entries) - 1)
            for _ in range(made):
                assert session.answer("/undo").refusal is None
            self.slips += made

    def slip_and_fix(self):
        right = self.line(self.sessions[0].timeline.now.game)
        if self.audiences(right) and (slips := self.two_slips(right)):
            self.both(*slips, compare=False)
            self.both(*(f"/fix {len(session.timeline.entries) - 1} {right}" for session in self.sessions))
            self.undoable = 0

    def slip_and_skip(self):
        if slips := self.two_slips():
            self.both(*slips, compare=False)
            self.both("/skip all")
            self.both("/undo")

    def deliver_receipts(self):
        """A slip may overtake a receipt that still waits, and what is withdrawn never comes back."""
        for session in self.sessions:
            for item in session.outbox.state.passing():
                session.outbox.finish([item])

    def wrong_name(self):
        """The host passes on whatever a refusal queues, and takes back a move that is accepted."""
        game = self.sessions[0].timeline.now.game
        if self.seat.other not in game.waiting():
            return
        self.deliver_receipts()
        for session in self.sessions:
            answer = session.answer(f"{self.seat.value}: {random_move(game, self.seat.other, self.random)}")
            if not answer.refusal:
                session.answer("/undo")
            self.slips += 1

    def wrong_words(self):
        verb = self.random.choice(["/say", f"/tell {self.seat.value}"])
        self.both(f"{verb} it is a Spy", f"{verb} it is a Mole", compare=False)
        if self.random.random() < 0.5:
            self.both("/undo")
            return
        for session in self.sessions:
            for view in self.views:
                self.pass_on(session, "/skip", view, entry=len(session.timeline.entries) - 1)
        self.undoable += 1

    def skipped_secret(self):
        if self.sessions[0].timeline.now.game.commands:
            owner, cell = self.seat.other.value, self.random.choice(["a2", "b1"])
            self.both("/posted")
            self.both(f"/put {cell} {owner} Fox", f"/put {cell} {owner} Owl", compare=False)
            self.both("/skip all")
            self.both(f"/hide {cell}")
            self.both("/posted")
            # To take the hiding back would show the piece.
            self.undoable, self.settled = 0, self.sessions[0].timeline.now.position.depth

    def look_back(self):
        """Pictures that belong to no entry."""
        who = self.random.choice(["public", self.seat.value])
        self.both("/post board" + ("" if who == "public" else f" for {who}"))
        self.both(*(f"/explain {session.timeline.now.position.entry} {who}" for session in self.sessions))
        self.same(self.outbox)
        for session in self.sessions:
            session.outbox.finish([item for item in session.outbox.waiting() if item.about != "entry"])

    @staticmethod
    def answer(session, view, answer):
        return answer.posts.get(view), getattr(answer, "queued", {}).get(view)

    @staticmethod
    def outbox(session, view):
        def board(item):
            if item.about != "entry":
                return session.outbox.path(item).read_text(encoding="utf-8")
            words = one_paste.words_for(item, session.outbox.state.of_entry(item.entry), session.outbox.dialect)
            return words, pictures.bare_frame(session.timeline, session.timeline.moments[item.entry].position, view)

        items = (item for item in session.outbox.waiting() if item.audience is view)
        return [plain(item.content) if item.kind == "text" else board(item) for item in items]

    @staticmethod
    def discord_messages(session, view):
        """What the bot or a webhook would now send to this viewer's channel, pings and countdown included."""
        packed = (outgoing.pack(session.outbox, items, USERS) for items in outgoing.grouped(session.outbox.due()))
        own = (message for message in packed if message.audience is view)
        return [(plain(p.text), p.extras, p.pings, p.picture is not None) for p in own]

    @staticmethod
    def history(session, view):
        """Every replay and export is made from the account and its frames."""
        account, explained = Account("m", session.timeline, view), []
        for number in range(len(session.timeline.entries)):
            with suppress(Refusal):
                explained.append(plain(explain(session.match, number, view)))
        seen_at = (Disclosure(session.timeline, view).as_seen_at(n) for n in range(len(session.timeline.entries)))
        boards = {plain(pictures.bare_frame(then, then.now.position, view)) for then in seen_at}
        # Which of the standing positions --at falls back to depends on the entry numbers.
        standing = session.timeline.now.position.backwards()
        shown = filter(Disclosure(session.timeline, view).shows_board, standing)
        boards |= {plain(pictures.bare_frame(session.timeline, position, view)) for position in shown}
        return account.data(), [frame for _, frame in account.illustrated()], sorted(explained), boards


@pytest.fixture
def twins(tmp_path, monkeypatch):
    monkeypatch.setattr(Stamp, "of", lambda host, now: Stamp("2026-01-01T20:00:00Z", host))
    # A frame is all that the painter is given, so the frames are compared and nothing is painted.
    monkeypatch.setattr(pictures, "png_of", lambda frame, look: plain(frame).encode())

    def play(game, seed):
        with Archive(tmp_path / f"{seed}-one") as one, Archive(tmp_path / f"{seed}-two") as two:
            pair = Twins((one, two), game, seed)
            pair.play()
        return pair.slips

    return play


@pytest.mark.parametrize("game", catalogue.shipped_ids())
def test_nothing_tells_a_viewer_of_a_line_that_was_never_sent_to_them(twins, game, request):
    seeds = range(40 if request.config.getoption("hypothesis_profile") == "long" else 3)
    assert sum(twins(game, seed) for seed in seeds)


def replay_every_cancelled_line(monkeypatch):
    monkeypatch.setattr(
        "matches.views.disclosure.Disclosure.first_ruling", lambda self, n: self.timeline.moments[n].position.events
    )


def quote_what_was_skipped(monkeypatch):
    monkeypatch.setattr(
        "matches.views.notices.LastPost", lambda line, texts, fate, real=LastPost: real(line, texts, "delivered")
    )


def leave_cancelled_posts_waiting(monkeypatch):
    monkeypatch.setattr("host.outbox.withdrawals.outdated_by_correction", lambda *given: [])


def show_every_refusal(monkeypatch):
    monkeypatch.setattr("matches.views.disclosure.Disclosure.shows_refusal", lambda self, number: bool(self.view.seat))


def show_any_past_position(monkeypatch):
    monkeypatch.setattr(
        "matches.views.disclosure.Disclosure.as_seen_at", lambda self, number: self.timeline.until(number)
    )


def count_what_was_skipped_as_told(monkeypatch):
    monkeypatch.setattr("matches.store.match.skips_in", lambda skipped: set())
    monkeypatch.setattr("matches.replay.timeline.skips_in", lambda skipped: set())


def quote_every_refusal(monkeypatch):
    monkeypatch.setattr("host.session.lines.submissions.is_accepted", lambda *given: False)
    monkeypatch.setattr("matches.replay.timeline.Position.takes_secret_moves", lambda self: False)


def join_the_channels_messages(monkeypatch):
    monkeypatch.setattr(outgoing, "grouped", lambda items: [[items[0], *items[-1:]]] if items else [])


@pytest.mark.parametrize(
    "leak",
    [
        replay_every_cancelled_line,
        quote_what_was_skipped,
        leave_cancelled_posts_waiting,
        show_every_refusal,
        join_the_channels_messages,
        show_any_past_position,
        count_what_was_skipped_as_told,
        quote_every_refusal,
    ],
)
def test_a_leak_that_is_put_in_on_purpose_is_caught(twins, monkeypatch, leak):
    leak(monkeypatch)
    with pytest.raises(AssertionError, match="=="):
        for seed in range(6):
            twins("freeform" if leak is count_what_was_skipped_as_told else "line-control", seed)


@pytest.mark.parametrize(
    ("game", "seed"), [("playthings", 28), ("doors-from-failure", 30), ("black-and-white-2", 17), ("freeform", 15)]
)
def test_a_slip_brings_no_extra_board_or_ping(twins, game, seed):
    assert twins(game, seed)
