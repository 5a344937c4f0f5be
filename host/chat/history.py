"""Fetches the messages that were sent while the bot was away."""

from __future__ import annotations

import asyncio
from collections.abc import Mapping
from dataclasses import dataclass, field

import discord

from host.chat import permissions
from host.chat.client import unless_refused
from host.chat.routing import Routing
from host.outbox.outgoing import NotPosted


@dataclass
class Missed:
    cursors: dict[str, int]
    """The id of the last message that has been read in each channel, by the channel's id."""
    messages: list[discord.Message] = field(default_factory=list)
    faults: list[str] = field(default_factory=list)
    """Why a channel could not be read."""


async def read_missed(client: discord.Client, routing: Routing, cursors: Mapping[str, int], since: int) -> Missed:
    """Read each channel on from its cursor, or from the id `since` if it has none."""
    missed = Missed(dict(cursors))
    await asyncio.gather(
        *(_read_channel(client, routing, channel_id, since, missed) for channel_id in routing.read_channels),
        *(_read_direct_messages(client, user_id, since, missed) for user_id in routing.users.values()),
    )
    return missed


async def _read_channel(client: discord.Client, routing: Routing, channel_id: int, since: int, missed: Missed) -> None:
    try:
        channel = await permissions.channel_for(client, channel_id)
        if not channel.permissions_for(channel.guild.me).read_message_history:
            raise NotPosted(f"the bot cannot read the history. {permissions.lacking(channel)}")
        if str(channel_id) in missed.cursors:
            # The last message is read again, in case it was edited meanwhile.
            start = max(1, missed.cursors[str(channel_id)] - 1)
        else:
            # This computer's clock may be ahead of Discord's, so the cursor never starts beyond the newest message.
            newest = [message.id async for message in channel.history(limit=1)]
            start = missed.cursors[str(channel_id)] = min([since, *newest]) if newest else 1
        await _read_after(channel, channel_id, start, missed)
    except NotPosted as fault:
        missed.faults.append(str(fault))
    except (discord.Forbidden, discord.NotFound) as error:
        missed.faults.append(f"Discord answered {error.status}")
    else:
        if isinstance(channel, discord.TextChannel):
            await _read_threads(channel, routing, since, missed)


async def _read_threads(channel: discord.TextChannel, routing: Routing, since: int, missed: Missed) -> None:
    archived = await asyncio.gather(*(_archived_since(channel, since, is_private) for is_private in (False, True)))
    threads = {thread.id: thread for found in (channel.threads, *archived) for thread in found}
    for thread in threads.values():
        start = missed.cursors.get(str(thread.id), since)
        may_have_news = thread.last_message_id is None or thread.last_message_id > start
        if may_have_news and thread.id not in routing.places.values():
            with unless_refused():
                await _read_after(thread, thread.id, start, missed)


async def _archived_since(channel: discord.TextChannel, since: int, is_private: bool) -> list[discord.Thread]:
    threads = []
    with unless_refused():
        threads = [thread async for thread in channel.archived_threads(private=is_private, joined=is_private)]
    return [thread for thread in threads if thread.archive_timestamp >= discord.utils.snowflake_time(since)]


async def _read_direct_messages(client: discord.Client, user_id: int, since: int, missed: Missed) -> None:
    with unless_refused():
        # `create_dm` would send the id as a number, where Discord's description of its API has a string.
        opened = await client.http.start_private_message(str(user_id))
        channel = client.get_partial_messageable(int(opened["id"]), type=discord.ChannelType.private)
        await _read_after(channel, channel.id, missed.cursors.get(str(channel.id), since), missed)


async def _read_after(channel: discord.abc.Messageable, channel_id: int, start: int, missed: Missed) -> None:
    async for message in channel.history(limit=None, after=discord.Object(start)):
        missed.messages.append(message)
        missed.cursors[str(channel_id)] = max(missed.cursors.get(str(channel_id), 0), message.id)
