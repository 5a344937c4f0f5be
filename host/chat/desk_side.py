"""Setting up and running the bot for the desk. discord.py is slow to load, so only what needs it imports it."""

from __future__ import annotations

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any

from host.chat import setting_up, token
from host.chat.channels import REACHABLE, Channels, checked
from host.chat.routing import Routing
from host.posts.dialects import DIALECTS
from host.session.session import Session
from host.session.worker import SessionWorker
from matches.store.match import Match
from rules.events import Refusal
from rules.seats import View

if TYPE_CHECKING:
    from host.chat.bot import Listener


class DiscordForDesk:
    def account(self, new_token: str = "") -> dict[str, Any]:
        from host.chat import directory

        if not (secret := new_token.strip() or token.find()):
            return {"name": None, "steps": setting_up.MAKING_THE_BOT, "portal": token.PORTAL}
        found = asyncio.run(directory.servers_and_channels(secret))
        kept_in = token.keep(secret) if new_token else ""
        if new_token and token.find() != secret:
            raise Refusal(
                "usage", f"That token is kept, but {token.VARIABLE} is set on this computer, and is used first."
            )
        # Discord's ids are too large for JavaScript's numbers.
        servers = {name: [(str(key), label) for key, label in each.items()] for name, each in found.servers.items()}
        return {"name": found.bot_name, "invitation": found.invitation, "servers": servers, "kept_in": kept_in}

    def places(self, match: Match) -> list[dict[str, Any]]:
        channels = Channels(match.archive, match.id)
        channels.carry_over()
        places, unconfirmed = channels.all(), channels.unconfirmed()
        return [
            {
                "audience": view.value,
                "channel": str(places[view]) if isinstance(places.get(view), int) else "",
                "is_webhook": isinstance(places.get(view), str),
                "is_unconfirmed": view in unconfirmed,
            }
            for view in REACHABLE
        ]

    def set_place(self, match: Match, audience: View, where: str | None, is_hidden: bool) -> list[str]:
        if audience not in REACHABLE:
            raise Refusal("usage", "Nothing is posted for that view.")
        channels = Channels(match.archive, match.id)
        place = channels.all().get(audience) if where is None else checked(where) if where.strip() else None
        return setting_up.set_channel(channels, audience, place, match.timeline.details.names, lambda _: is_hidden)

    def people_seen(self, match: Match) -> dict[str, str]:
        from host.chat import directory

        seen = asyncio.run(directory.people_in(token.required(), Routing.of(match).read_channels))
        return {str(key): name for key, name in seen.items()}

    def faults(self, match: Match) -> list[str]:
        return setting_up.check(match)

    @contextmanager
    def bot(self, worker: SessionWorker, listener: Listener, is_auto: bool) -> Iterator[object]:
        from host.chat.running import RunningBot

        secret = token.required()
        dialect, commands = worker.wait_for(lambda session: (session.outbox.dialect, dict(session.delivery_commands)))

        def word_for_discord(session: Session) -> None:
            session.outbox.dialect = DIALECTS["discord"]

        def go_on_without(session: Session) -> None:
            session.bot, session.outbox.dialect, session.delivery_commands = None, dialect, commands

        worker.wait_for(word_for_discord)
        try:
            with RunningBot(worker, secret, listener, is_auto) as running:
                yield running
        finally:
            worker.wait_for(go_on_without)
