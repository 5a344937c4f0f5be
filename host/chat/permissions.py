"""Who can see a channel, as far as the bot can tell. What it cannot check counts as seen."""

from __future__ import annotations

import discord

from host.chat.channels import outsiders
from host.chat.client import NEEDS, invitation
from host.chat.routing import Routing
from host.outbox.outgoing import NotPosted
from rules.seats import Seat, View
from rules.wording import listed

Channel = discord.TextChannel | discord.Thread | discord.VoiceChannel
"""One that the bot can post in."""
AnyChannel = discord.abc.GuildChannel | discord.Thread
UNKNOWN_MEMBER = (10007, 10013)
EDIT = "Edit Channel, Permissions"


class CannotCheck(NotPosted):
    """The bot cannot tell who sees a channel."""


async def channel_for(client: discord.Client, channel_id: int) -> Channel:
    channel = await _any_channel(client, channel_id)
    if not isinstance(channel, Channel):
        raise NotPosted(f"#{channel.name} is no text channel. Set another with `dmhost channel`")
    return channel


def lacking(channel: Channel, reads: bool = True) -> str:
    """Advice on the permissions that the bot lacks there, or nothing."""
    has = channel.permissions_for(channel.guild.me)
    unused = {"send_messages" if isinstance(channel, discord.Thread) else "send_messages_in_threads"}
    unused |= set() if reads else {"add_reactions"}
    missing = [name for key, name in NEEDS.items() if key not in unused and not getattr(has, key)]
    return how_to_allow(channel, "the bot", missing) if missing else ""


def how_to_allow(channel: Channel, who: str, permissions: list[str]) -> str:
    owner = channel.parent if isinstance(channel, discord.Thread) else channel
    return f"In #{owner}, open {EDIT}, add {who}, and allow {listed(permissions)}."


async def require_hidden(channel: AnyChannel, audience: View, routing: Routing) -> None:
    """Raise unless the channel is hidden from each player who must not see it.

    Roles can change at any time, so each is looked up afresh.
    """
    unknown = []
    for seat in outsiders(audience):
        member = await find_member(channel.guild, routing.users[seat]) if seat in routing.users else None
        if member is None:
            unknown.append(seat)
        elif await can_see(channel, member):
            raise NotPosted(f"{seat} can see #{channel.name}. {_how_to_hide(channel, member, seat)}")
    if not unknown:
        return
    absent = f"{unknown[0]} is not in the server"
    if not _is_private_thread(channel) and channel.permissions_for(channel.guild.default_role).view_channel:
        raise NotPosted(f"{absent} yet, and anyone who joins can see #{channel.name}. Make it a private channel")
    raise CannotCheck(f"{absent}, so the bot cannot check who sees #{channel.name}. Invite them, or check their id")


async def is_webhook_hidden(client: discord.Client, routing: Routing, audience: View, channel_id: int) -> bool:
    """True if a webhook's channel is hidden, and False if the bot cannot tell. Raises if it is seen."""
    try:
        channel = await _any_channel(client, channel_id)
        await require_hidden(channel, audience, routing)
    except CannotCheck:
        return False
    # The bot vouches only for a channel that it has been let into.
    return channel.permissions_for(channel.guild.me).view_channel


async def can_see(channel: AnyChannel, member: discord.Member) -> bool:
    """A public thread is as open as its channel. A private one is seen by its members, and by who manages threads."""
    has = channel.permissions_for(member)
    if not (has.view_channel and _is_private_thread(channel)) or has.manage_threads:
        return has.view_channel
    assert isinstance(channel, discord.Thread)
    try:
        await channel.fetch_member(member.id)
    except (discord.NotFound, discord.Forbidden) as error:
        if error.code in UNKNOWN_MEMBER:
            return False
        raise CannotCheck(f"Discord does not tell the bot who is in the thread #{channel.name}") from None
    return True


async def find_member(guild: discord.Guild, user_id: int) -> discord.Member | None:
    try:
        return await guild.fetch_member(user_id)
    except discord.NotFound as error:
        if error.code in UNKNOWN_MEMBER:
            return None
        raise


async def _any_channel(client: discord.Client, channel_id: int) -> AnyChannel:
    """An archived thread is in no cache, so a channel that is missing from it is fetched."""
    try:
        channel = client.get_channel(channel_id) or await client.fetch_channel(channel_id)
    except discord.NotFound:
        raise CannotCheck("its channel was deleted. Set another with `dmhost channel`") from None
    except discord.Forbidden:
        raise CannotCheck(
            "the bot may not see its channel. For a private thread, mention the bot there. "
            f"If the bot is not in that server, invite it: {invitation(client.application_id or 0)}"
        ) from None
    if not isinstance(channel, AnyChannel):
        raise CannotCheck("its channel is in no server. Set another with `dmhost channel`")
    # Without the server's roles or the thread's channel, the library would answer that nobody can see it.
    has_no_parent = isinstance(channel, discord.Thread) and channel.parent is None
    if channel.guild.unavailable or has_no_parent:
        raise CannotCheck(f"Discord has not told the bot about the server of #{channel.name}")
    return channel


def _is_private_thread(channel: AnyChannel) -> bool:
    return isinstance(channel, discord.Thread) and channel.is_private()


def _how_to_hide(channel: AnyChannel, member: discord.Member, seat: Seat) -> str:
    has = channel.permissions_for(member)
    if member.id == channel.guild.owner_id:
        return "A server's owner sees every channel, so post this by hand, in a direct message"
    if has.administrator:
        return f"An Administrator sees every channel, so take that role from {seat} in Server Settings, Members"
    if not isinstance(channel, discord.Thread):
        return f"Open {EDIT}, add {seat}, and deny View Channel"
    if not channel.is_private():
        return "A public thread is as open as its channel, so use a private one, or a channel of its own"
    if has.manage_threads:
        return f"Whoever may Manage Threads sees every private one, so deny {seat} that in #{channel.parent}"
    return f"Remove {seat} from that thread"
