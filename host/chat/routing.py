"""Who a match's players are on Discord, and where each audience is reached."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass

from host.chat.channels import Channels, Confirmation, Where
from host.outbox.outgoing import NotPosted
from matches.season.people import People
from matches.store.match import Match
from rules.seats import AUDIENCES, SEATS, Pair, Seat, View


@dataclass(frozen=True)
class Routing:
    match_id: str
    names: Pair[str]
    users: Mapping[Seat, int]
    places: Mapping[View, Where]
    confirmations: Mapping[View, Confirmation]

    @staticmethod
    def of(match: Match) -> Routing:
        channels = Channels(match.archive, match.id)
        people, names = People(match.archive.folder, match.folder), match.timeline.details.names
        users = {seat: int(found) for seat in SEATS if (found := people.named(names[seat]).discord)}
        return Routing(match.id, names, users, channels.all(), channels.confirmations())

    @staticmethod
    def with_seasons_channels(match: Match) -> Routing:
        """The routing, once a match without channels has taken its season's."""
        Channels(match.archive, match.id).carry_over()
        return Routing.of(match)

    @property
    def read_channels(self) -> dict[int, View]:
        return {where: view for view, where in self.places.items() if isinstance(where, int) and view in AUDIENCES}

    def missing_settings(self) -> list[str]:
        """What must be given before the bot can start."""
        faults = [
            f'{seat} has no Discord id. Give it with: dmhost player "{seat}" --discord USER_ID'
            for seat in SEATS
            if seat not in self.users
        ]
        if not isinstance(self.places.get(View.PUBLIC), int):
            faults.append(f"The bot has no room to read. Give it with: {self.command_for(View.PUBLIC)} LINK")
        return faults

    def place_for(self, audience: View) -> Where:
        """Where this audience is reached. A private item never falls back to the room."""
        if audience not in self.places:
            raise NotPosted(f"no channel is set ({self.command_for(audience)} WHERE)")
        return self.places[audience]

    def command_for(self, audience: View) -> str:
        return f"dmhost channel {self.match_id} {audience.value}"
