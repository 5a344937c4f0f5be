"""Where each audience of a match is reached: a channel for the bot, or a webhook.

A webhook's address holds a token, so it is never shown, logged or exported.
"""

from __future__ import annotations

import re
from collections.abc import Mapping

from host.outbox.storage import HAS_SPECTATORS, OutboxStorage
from matches.files.json_files import read_json, write_json
from matches.season.people import People
from matches.store.archive import CHANNELS, Archive
from rules.events import Refusal
from rules.seats import AUDIENCES, SEATS, Seat, View

REACHABLE = (*AUDIENCES, View.SPECTATOR)
Where = int | str
"""A channel's id, or a webhook's address."""
Confirmation = str | bool
"""The host's word that a webhook's channel is hidden: that channel's id, or True if the id could not be learned."""

_WEBHOOK = re.compile(
    r"https://(?:(?:ptb|canary)\.)?discord(?:app)?\.com/api(?:/v\d+)?/webhooks/(\d+)/[\w-]+/?", re.ASCII
)
_LOOPBACK = re.compile(r"https?://(?:localhost|127\.0\.0\.1|\[::1\])(?::\d{1,5})?(?:/[\w./~%-]*)?", re.ASCII)
_QUERY = re.compile(r"[\w=&]*", re.ASCII)
_CHANNEL = re.compile(r"(?:https://(?:\w+\.)?discord(?:app)?\.com/channels/\d+/|#)?([0-9]{1,19})(?:/\d*)?")
_IS_HIDDEN = "{} is hidden"


class Channels:
    def __init__(self, archive: Archive, match_id: str) -> None:
        self._archive, self._match, self._path = archive, match_id, archive.folder / CHANNELS

    def all(self) -> dict[View, Where]:
        kept = self._kept()
        return {view: checked(str(kept[view])) for view in REACHABLE if view in kept}

    def confirmations(self) -> dict[View, Confirmation]:
        kept = {view: self._kept().get(_IS_HIDDEN.format(view)) for view in self.all()}
        return {view: given for view, given in kept.items() if isinstance(given, Confirmation) and given}

    def unconfirmed(self) -> list[View]:
        """The audiences with secrets whose webhook the host has not confirmed to be hidden."""
        with_webhooks = (view for view, where in self.all().items() if isinstance(where, str))
        return [view for view in with_webhooks if view is not View.PUBLIC and view not in self.confirmations()]

    def with_another(self, audience: View, where: Where | None) -> dict[View, Where]:
        others = {view: other for view, other in self.all().items() if view is not audience}
        if where and _identity(where) in map(_identity, others.values()):
            what = "channel" if isinstance(where, int) else "webhook"
            raise Refusal("usage", f"That {what} already serves another audience, who would see these posts.")
        return others | ({audience: where} if where else {})

    def set(self, audience: View, where: Where | None, confirmed: Confirmation = False) -> None:
        self._keep(self.with_another(audience, where), self.confirmations() | {audience: confirmed})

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
            # This match has other players, so no confirmation carries over.
            self._keep(found, {})
        return list(found)

    def _kept(self) -> Mapping[str, object]:
        kept = read_json(self._path).get(self._match)
        return kept if isinstance(kept, dict) else {}

    def _keep(self, own: Mapping[View, Where], confirmations: Mapping[View, Confirmation]) -> None:
        kept: dict[str, object] = {view.value: str(where) for view, where in own.items()}
        kept |= {_IS_HIDDEN.format(view): given for view, given in confirmations.items() if given}
        write_json(self._path, read_json(self._path) | {self._match: kept}, mode=0o600)
        state = OutboxStorage(self._archive.db, self._match)
        with self._archive.db.writing():
            state.set(HAS_SPECTATORS, View.SPECTATOR in own)
            if View.SPECTATOR not in own:
                state.withdraw(item for item in state.outbox() if item.audience is View.SPECTATOR)


def audience_words(audience: View) -> str:
    return str(audience.seat or ("the room" if audience is View.PUBLIC else "the spectators"))


def outsiders(audience: View) -> list[Seat]:
    """The players who must not see this audience's posts."""
    return [] if audience is View.PUBLIC else [seat for seat in SEATS if seat is not audience.seat]


def checked(given: str) -> Where:
    text = given.strip().strip("<>")
    if found := _CHANNEL.fullmatch(text):
        return int(found[1])
    address, _, query = text.partition("?")
    if not (_WEBHOOK.fullmatch(address) or _LOOPBACK.fullmatch(address)) or not _QUERY.fullmatch(query):
        raise Refusal(
            "usage",
            "That is neither a Discord channel nor a webhook. For the bot, right-click the channel and Copy Link. "
            "For a webhook: Edit Channel, Integrations, Webhooks, Copy Webhook URL.",
        )
    return text


def _identity(where: Where) -> object:
    """What makes two places the same. A webhook is one place, whichever of its channel's threads it posts in."""
    if isinstance(where, int):
        return where
    address = where.partition("?")[0]
    found = _WEBHOOK.fullmatch(address)
    return found[1] if found else address.rstrip("/")
