"""What the bot needs in order to host a match safely, and how to mend what is missing."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass

import discord

from host.chat import webhooks
from host.chat.channels import Channels, Where
from host.chat.client import NEEDS, invitation
from host.chat.sending import place_for
from host.outbox.outgoing import NotPosted
from matches.match import Match
from matches.people import People
from rules.events import Refusal
from rules.seats import AUDIENCES, SEATS, Pair, Seat, View
from rules.wording import listed

Channel = discord.TextChannel | discord.Thread | discord.VoiceChannel
UNKNOWN_MEMBER = (10007, 10013)
EDIT = "Edit Channel, Permissions"


@dataclass(frozen=True)
class Plan:
    """Who the players are on Discord, and where each audience is reached."""

    match_id: str
    names: Pair[str]
    users: Mapping[Seat, int]
    places: Mapping[View, Where]
    spectators_are_hidden: bool

    @staticmethod
    def of(match: Match) -> Plan:
        channels, people, names = (
            Channels(match.archive, match.id),
            People(match.archive.folder),
            match.timeline.details.names,
        )
        channels.carry_over()
        users = {seat: int(found) for seat in SEATS if (found := people.named(names[seat]).discord)}
        return Plan(match.id, names, users, channels.all(), channels.spectators_are_hidden)

    @property
    def read_channels(self) -> dict[int, View]:
        return {where: view for view, where in self.places.items() if isinstance(where, int) and view in AUDIENCES}

    def gaps(self) -> list[str]:
        """What must be given before the bot can start."""
        faults = [
            f'{seat} has no Discord id. Give it with: dmhost player "{seat}" --discord USER_ID'
            for seat in SEATS
            if seat not in self.users
        ]
        if not isinstance(self.places.get(View.PUBLIC), int):
            faults.append(f"The bot has no room to read. Give it with: dmhost channel {self.match_id} public LINK")
        return faults

    def place_for(self, audience: View) -> Where:
        return place_for(audience, self.places, self.spectators_are_hidden, self.match_id)


def channel_for(client: discord.Client, channel_id: int) -> Channel:
    channel = client.get_channel(channel_id)
    if not isinstance(channel, Channel):
        invite = f" If the bot is not in that server, invite it: {invitation(client.application_id or 0)}"
        raise NotPosted(f"its channel was deleted, or is no text channel. Set another with `dmhost channel`.{invite}")
    return channel


def lacking(channel: Channel, reads: bool = True) -> str:
    """What to allow the bot there, or nothing."""
    has = channel.permissions_for(channel.guild.me)
    unused = {"send_messages" if isinstance(channel, discord.Thread) else "send_messages_in_threads"}
    unused |= set() if reads else {"add_reactions"}
    missing = [name for key, name in NEEDS.items() if key not in unused and not getattr(has, key)]
    return f"In #{channel.name}, open {EDIT}, add the bot, and allow {listed(missing)}." if missing else ""


async def require_hidden(channel: Channel, audience: View, plan: Plan) -> None:
    """Roles can change at any time, so each player who must not see it is looked up afresh."""
    outsiders = [] if audience is View.PUBLIC else [audience.seat.other] if audience.seat else SEATS
    for seat in outsiders:
        member = await _member(channel.guild, plan.users[seat])
        if member and (permissions := channel.permissions_for(member)).view_channel:
            how = f"Open {EDIT}, add {seat}, and deny View Channel"
            if member.id == channel.guild.owner_id:
                how = "A server's owner sees every channel, so post this by hand, in a direct message"
            elif permissions.administrator:
                how = f"An Administrator sees every channel, so take that role from {seat} in Server Settings, Members"
            elif isinstance(channel, discord.Thread):
                how = "A thread is as open as its channel, so use a channel of its own"
            raise NotPosted(f"{seat} can see #{channel.name}. {how}")


async def faults(client: discord.Client, plan: Plan) -> list[str]:
    found = plan.gaps()
    for audience in dict.fromkeys((*AUDIENCES, *plan.places)):
        if audience is View.PUBLIC and audience not in plan.places:
            continue
        try:
            if isinstance(where := plan.place_for(audience), int):
                found += await _faults_of(channel_for(client, where), audience, plan)
        except NotPosted as fault:
            found.append(f"Nothing can be posted for {webhooks.audience_words(audience)}, as {str(fault).rstrip('.')}.")
    try:
        found += await webhooks.require_apart(plan.places)
    except Refusal as refusal:
        found.append(refusal.message)
    return list(dict.fromkeys(found))


async def _faults_of(channel: Channel, audience: View, plan: Plan) -> list[str]:
    found = [advice] if (advice := lacking(channel, audience in AUDIENCES)) else []
    insiders = SEATS if audience is View.PUBLIC else [audience.seat] if audience.seat else []
    for seat in (seat for seat in insiders if seat in plan.users):
        member = await _member(channel.guild, plan.users[seat])
        if member is None:
            found.append(f"{seat} is not in the server {channel.guild.name}. Invite them, or check their id.")
        elif not (
            (has := channel.permissions_for(member)).view_channel
            and (has.send_messages or has.send_messages_in_threads)
        ):
            found.append(f"In #{channel.name}, open {EDIT}, add {seat}, and allow View Channel and Send Messages.")
    if len(plan.users) == len(SEATS):
        try:
            await require_hidden(channel, audience, plan)
        except NotPosted as fault:
            found.append(f"{fault}.")
    return found


async def _member(guild: discord.Guild, user_id: int) -> discord.Member | None:
    try:
        return await guild.fetch_member(user_id)
    except discord.NotFound as error:
        if error.code in UNKNOWN_MEMBER:
            return None
        raise
