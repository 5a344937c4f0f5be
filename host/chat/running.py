"""Runs the bot on a thread of its own, beside whichever front end the host is using."""

from __future__ import annotations

import asyncio
import time
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from functools import partial
from itertools import count
from threading import Thread

import discord

from host.chat import sending
from host.chat.bot import Bot, Listener
from host.chat.client import PASSING_FAULTS, explained
from host.chat.routing import Routing
from host.outbox.queue import Outbox
from host.session.answer import Answer
from host.session.session import Session
from host.session.worker import SessionWorker
from matches.views.outbox_item import OutboxItem
from rules.events import Refusal
from rules.seats import named

START_SECONDS = 20
SEND_SECONDS = 5
"""How long `/send` waits for its result. The bot goes on trying after that."""
RECONNECT_SECONDS = (2, 5, 15, 60, 120)
"""Discord resets the token of a bot that connects a thousand times in a day."""


class RunningBot:
    def __init__(self, worker: SessionWorker, token: str, listener: Listener, is_auto: bool) -> None:
        self._worker, self._token = worker, token
        routing = worker.wait_for(lambda session: Routing.with_seasons_channels(session.match))
        if missing := routing.missing_settings():
            raise Refusal(
                "usage", named("\n".join([*missing, "Or answer the questions of: dmhost discord"]), routing.names)
            )
        self._bot = Bot(worker, routing, listener, is_auto)
        self._loop = asyncio.new_event_loop()
        self._started: Future[None] = Future()
        self._task = self._loop.create_task(self._run())
        self._thread = Thread(target=self._run_loop, name="discord", daemon=True)
        worker.wait_for(self._attach_to)

    def __enter__(self) -> RunningBot:
        """Start the bot. A wrong token or a missing intent stops the command; a network that is down does not."""
        self._thread.start()
        deadline = time.monotonic() + START_SECONDS
        try:
            while not (self._bot.is_caught_up or self._started.done()) and time.monotonic() < deadline:
                time.sleep(0.01)
            if self._started.done():
                self._started.result()
            elif not self._bot.is_caught_up:
                self._bot.tell("The bot is not connected yet. It keeps trying; meanwhile, you can paste.")
        except BaseException:
            self._stop()
            raise
        return self

    def __exit__(self, *failure: object) -> None:
        with suppress(Refusal):
            self._wait_for_posts()
        self._stop()

    @property
    def is_caught_up(self) -> bool:
        return self._bot.is_caught_up

    @property
    def read_until(self) -> float | None:
        return self._bot.read_until if self._bot.is_caught_up else None

    def after_line(self, outbox: Outbox, answer: Answer) -> Callable[[], None] | None:
        if answer.asks_to_post:
            self._bot.poster.release(outbox)
        asks_only_to_post = answer.asks_to_post and answer.entry is None and not answer.refusal
        if asks_only_to_post:
            # The answer reports what goes wrong from now on.
            self._bot.poster.failures.clear()
        if not self._loop.is_closed():
            self._loop.call_soon_threadsafe(self._bot.wake)
        return partial(self._tell_what_was_sent, outbox.due(), answer) if asks_only_to_post else None

    def _attach_to(self, session: Session) -> None:
        session.bot = self
        session.delivery_commands["/send"] = self._ask_to_send

    def _ask_to_send(self, outbox: Outbox, rest: str, answer: Answer) -> None:
        sending.require_nothing_more(rest)
        self._bot.poster.delivery.allow_resending(outbox)
        answer.asks_to_post = True

    def _tell_what_was_sent(self, due: list[OutboxItem], answer: Answer) -> None:
        try:
            left = self._wait_for_posts()
            slow = "Discord is slow to answer" if self._bot.is_caught_up else "the bot is not connected"
            failures = {item.audience: self._bot.poster.failures.get(item.audience, slow) for item in left}
            answer.tell(sending.outcome([item for item in due if item not in left], left, failures))
        except Refusal as refusal:
            answer.refusal = refusal

    def _wait_for_posts(self) -> list[OutboxItem]:
        """Give the bot a few seconds to post, and answer with what is left."""
        poster, deadline = self._bot.poster, time.monotonic() + SEND_SECONDS
        while True:
            left = self._worker.wait_for(lambda session: poster.allowed(session.outbox))
            is_stuck = all(item.audience in poster.failures for item in left) or not self._bot.is_caught_up
            if is_stuck or time.monotonic() > deadline:
                return left
            time.sleep(0.01)

    def _stop(self) -> None:
        with suppress(RuntimeError):
            self._loop.call_soon_threadsafe(self._task.cancel)
        self._thread.join(SEND_SECONDS)

    def _run_loop(self) -> None:
        with suppress(asyncio.CancelledError):
            self._loop.run_until_complete(self._task)
        leftovers = asyncio.all_tasks(self._loop)
        for task in leftovers:
            task.cancel()
        self._loop.run_until_complete(asyncio.wait([*leftovers, self._loop.create_task(asyncio.sleep(0))]))
        self._loop.close()

    async def _run(self) -> None:
        async with self._bot as bot:
            working = asyncio.create_task(bot.work())
            try:
                await self._log_in()
                await bot.connect()
            except Exception as error:
                await bot.on_disconnect()
                if not self._started.done() and not bot.has_connected:
                    self._started.set_exception(explained(error))
                else:
                    bot.tell(f"The bot has stopped. {explained(error).message} You can go on by pasting.")
            finally:
                working.cancel()

    async def _log_in(self) -> None:
        for tries in count():
            try:
                await self._bot.login(self._token)
                return
            except (*PASSING_FAULTS, discord.RateLimited) as error:
                await self._bot.http.close()
                if not self._started.done():
                    self._bot.tell(f"{explained(error).message} The bot keeps trying; meanwhile, you can paste.")
                    self._started.set_result(None)
                await asyncio.sleep(RECONNECT_SECONDS[min(tries, len(RECONNECT_SECONDS) - 1)])
