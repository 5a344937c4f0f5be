"""Where each audience of a match is reached: a channel for the bot, or a webhook.

A webhook's address holds a token, so it is never shown, logged or exported.
"""

from __future__ import annotations

import re
from collections.abc import Mapping

from matches.archive import CHANNELS, Archive
from matches.host_state import HostState
from matches.json_files import read_json, write_json
from matches.people import People
from rules.events import Refusal
from rules.seats import AUDIENCES, SEATS, View

REACHABLE = (*AUDIENCES, View.SPECTATOR)
Where = int | str
"""A channel's id, or a webhook's address."""

_WEBHOOK = re.compile(
    r"https://(?:(?:ptb|canary)\.)?discord(?:app)?\.com/api(?:/v\d+)?/webhooks/(\d+)/[\w-]+/?", re.ASCII
)
_LOOPBACK = re.compile(r"https?://(?:localhost|127\.0\.0\.1|\[::1\])(?::\d{1,5})?(?:/[\w./~%-]*)?", re.ASCII)
_QUERY = re.compile(r"[\w=&]*", re.ASCII)
_CHANNEL = re.compile(r"(?:https://(?:\w+\.)?discord(?:app)?\.com/channels/\d+/|#)?([0-9]{1,19})(?:/\d*)?")
_IS_HIDDEN = "spectator is hidden"


class Channels:
    def __init__(self, archive: Archive, match_id: str) -> None:
        self._archive, self._match, self._path = archive, match_id, archive.folder / CHANNELS

    def all(self) -> dict[View, Where]:
        kept = self._kept()
        return {view: checked(str(kept[view])) for view in REACHABLE if view in kept}

    @property
    def spectators_are_hidden(self) -> bool:
        """Whether the host has confirmed that no player can see where the spectators' webhook posts."""
        return self._kept().get(_IS_HIDDEN) is True

    def with_another(self, audience: View, where: Where | None) -> dict[View, Where]:
        others = {view: other for view, other in self.all().items() if view is not audience}
        if where and _identity(where) in map(_identity, others.values()):
            what = "channel" if isinstance(where, int) else "webhook"
            raise Refusal("usage", f"That {what} already serves another audience, who would see these posts.")
        return others | ({audience: where} if where else {})

    def set(self, audience: View, where: Where | None, is_hidden: bool = False) -> None:
        is_hidden = is_hidden if audience is View.SPECTATOR else self.spectators_are_hidden
        self._keep(self.with_another(audience, where), is_hidden)

    def carry_over(self) -> list[View]:
        """A match without channels takes those of its season: the room's, the spectators', and each person's own."""
        [match] = self._archive.summaries("id = ?", [self._match])
        everyone = read_json(self._path)
        if self._match in everyone or not match["season"] or not everyone:
            return []
        people = People(self._archive.folder)
        found: dict[View, Where] = {}
        for earlier in self._archive.summaries(*self._archive.filter(season=match["season"])):
            for view, where in Channels(self._archive, earlier["id"]).all().items():
                owner = people.named(earlier[view.value]) if view.seat else None
                heirs = [seat.view for seat in SEATS if owner.goes_by(match[seat.value])] if owner else [view]
                if heirs and _identity(where) not in map(_identity, found.values()):
                    found.setdefault(heirs[0], where)
        if found:
            # Last week's spectators may be this week's players, so nothing is taken to be hidden.
            self._keep(found, is_hidden=False)
        return list(found)

    def _kept(self) -> Mapping[str, object]:
        kept = read_json(self._path).get(self._match)
        return kept if isinstance(kept, dict) else {}

    def _keep(self, own: Mapping[View, Where], is_hidden: bool) -> None:
        kept = {view.value: str(where) for view, where in own.items()} | ({_IS_HIDDEN: True} if is_hidden else {})
        write_json(self._path, read_json(self._path) | {self._match: kept}, mode=0o600)
        state = HostState(self._archive.db, self._match)
        with self._archive.db.writing():
            state.set("has spectators", View.SPECTATOR in own)
            if View.SPECTATOR not in own:
                state.withdraw(item for item in state.outbox() if item.audience is View.SPECTATOR)


def is_loopback(url: str) -> bool:
    return bool(_LOOPBACK.fullmatch(url.partition("?")[0]))


def checked(given: str) -> Where:
    text = given.strip().strip("<>")
    if found := _CHANNEL.fullmatch(text):
        return int(found[1])
    address, _, query = text.partition("?")
    if not (_WEBHOOK.fullmatch(address) or is_loopback(address)) or not _QUERY.fullmatch(query):
        raise Refusal(
            "usage",
            "That is neither a Discord channel nor a webhook. For the bot, right-click the channel and Copy Link. "
            "For a webhook: Edit Channel, Integrations, Webhooks, Copy Webhook URL.",
        )
    return text


def thread_of(url: str) -> list[str]:
    return re.findall(r"thread_id=(\d+)", url.partition("?")[2])


def _identity(where: Where) -> object:
    if isinstance(where, int):
        return where
    address = where.partition("?")[0]
    found = _WEBHOOK.fullmatch(address)
    return found[1] if found else address.rstrip("/"), thread_of(where)
