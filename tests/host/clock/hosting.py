"""A host whose bot runs in the test's own process, so that a made-up time reaches it."""

import re
from contextlib import ExitStack, contextmanager

from host.chat.channels import Channels
from host.chat.running import RunningBot
from host.session.lines.parse import DISCORD_EPOCH_MS
from host.session.worker import SessionWorker
from host.settings import Settings
from matches.examples import PLAYERS
from matches.season.people import People, Person
from matches.store.archive import Archive
from matches.store.match import Match, opening_fields
from rules.seats import named
from tests.host.chat.fake_discord import ANA, BEN, ROOM, TOKEN
from tests.host.chat.hosting import PLACES
from tests.support import session_for

NOON = 1_800_014_400
"""On Friday 15 January 2027, in UTC."""


class FakeTime:
    def __init__(self):
        self.now = NOON

    def __call__(self):
        return self.now

    def passes(self, seconds):
        self.now += seconds


def link(moment):
    return f"https://discord.com/channels/1/2/{(round(moment * 1000) - DISCORD_EPOCH_MS) << 22}"


def countdown_in(text):
    return int(re.search(r"<t:(\d+):R>", text)[1])


def told(answer):
    return named("\n".join([*answer.told(), *answer.warnings, answer.to_copy]).strip(), PLAYERS)


class SlowHost:
    def __init__(self, discord, folder, computer_time):
        self.discord, self.folder, self._computer_time, self._running = discord, folder, computer_time, ExitStack()
        self.news = ""

    @contextmanager
    def _session(self):
        with Archive(self.folder) as archive:
            yield session_for(Match(archive, "m"), Settings(chat="discord"), False, self._computer_time)

    def begin(self, game, setup, lines):
        with self._session() as session:
            session.open(opening_fields(game, PLAYERS, setup, "example", chat="discord"))
            for name, user in zip(PLAYERS, (ANA, BEN), strict=True):
                People(self.folder).keep(Person(name, (), str(user)))
            for view, channel in PLACES.items():
                Channels(session.match.archive, "m").set(view, channel)
            for line in lines:
                assert session.answer(line).refusal is None, line

    def open(self, auto=True):
        self.worker = self._running.enter_context(SessionWorker(self._session()))
        self.bot = self._running.enter_context(RunningBot(self.worker, TOKEN, self, auto))
        return self

    def close(self):
        self._running.close()

    def on_answer(self, *given): ...

    on_change = on_answer

    def on_news(self, session, text, offer=None):
        self.news += text

    def enters(self, line):
        return self.worker.answer(lambda session: session.answer(line), self.on_answer)

    def presses_the_green_key(self):
        offer = self.offer
        return self.worker.answer(lambda session: session.take(offer), self.on_answer)

    @property
    def status(self):
        return self.worker.wait_for(lambda session: session.status())

    @property
    def offer(self):
        return self.worker.wait_for(lambda session: session.status().offer(session.outbox.timekeeper.now()))

    @property
    def entries(self):
        return self.worker.wait_for(lambda session: list(session.timeline.entries))

    @property
    def countdown(self):
        return countdown_in(self.discord.posts(ROOM)[-1]["content"])

    def has_posted(self, entries=None):
        """Wait until the record has that many entries, and nothing is due."""

        def is_done(session):
            return entries in (None, len(session.timeline.entries)) and not session.outbox.due()

        self.discord.until(lambda: self.worker.wait_for(is_done))
        return self

    def waiting_message(self):
        return self.discord.until(lambda: self.status.first_message)

    def loses_the_connection(self):
        self.discord.is_gateway_up = False
        self.discord.drop()
        self.discord.until(lambda: not self.bot.is_caught_up)

    def reconnects(self):
        self.discord.is_gateway_up = True
        self.discord.until(lambda: self.bot.is_caught_up)
