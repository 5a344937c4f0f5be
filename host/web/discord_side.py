"""What the desk asks of the Discord front end, which it may not import. Each call may wait for the network."""

from __future__ import annotations

from contextlib import AbstractContextManager
from typing import Any, Protocol

from host.session.worker import SessionWorker
from host.web.open_match import OpenMatch
from matches.store.match import Match
from rules.seats import View


class Discord(Protocol):
    def account(self, new_token: str = "") -> dict[str, Any]:
        """The bot's name, invitation and channels. A new token is kept only if Discord accepts it."""

    def places(self, match: Match) -> list[dict[str, Any]]:
        """Where each audience is reached. A webhook's address is never given."""

    def set_place(self, match: Match, audience: View, where: str | None, is_hidden: bool) -> list[str]:
        """Set it, and return warnings. An empty text is nowhere, and None is the place that it has."""

    def people_seen(self, match: Match) -> dict[str, str]:
        """The names of those who use the match's channels, by Discord id."""

    def faults(self, match: Match) -> list[str]:
        """All that would stop the bot from hosting the match safely."""

    def bot(self, worker: SessionWorker, listener: OpenMatch, is_auto: bool) -> AbstractContextManager[object]:
        """The bot runs while this is entered."""
