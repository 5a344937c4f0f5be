"""The servers, channels and people that the bot can see, for the host to pick from."""

from __future__ import annotations

from collections.abc import Iterable
from contextlib import suppress
from typing import NamedTuple

import discord

from host.chat import checks
from host.chat.client import connected, invitation
from host.chat.routing import Routing

RECENT_MESSAGES = 100


class Directory(NamedTuple):
    bot_name: str
    invitation: str
    servers: dict[str, dict[int, str]]
    """Each server's text channels, by id."""


async def servers_and_channels(token: str) -> Directory:
    async with connected(token) as client:
        servers = {
            guild.name: {c.id: f"#{c.name}" + (f" ({c.category})" if c.category else "") for c in guild.text_channels}
            for guild in client.guilds
        }
        return Directory(str(client.user), invitation(client.application_id or 0), servers)


async def people_in(token: str, channel_ids: Iterable[int]) -> dict[int, str]:
    """Those who wrote there lately, or were let in by name. Listing a whole server would need another intent."""
    found: dict[int, str] = {}
    async with connected(token) as client:
        for channel in (client.get_channel(channel_id) for channel_id in channel_ids):
            if not isinstance(channel, discord.TextChannel):
                continue
            people: list[discord.abc.User] = []
            with suppress(discord.Forbidden):
                people += [message.author async for message in channel.history(limit=RECENT_MESSAGES)]
            for target in channel.overwrites:
                if not isinstance(target, discord.Role) and target.id not in found:
                    with suppress(discord.NotFound):
                        people.append(await channel.guild.fetch_member(target.id))
            found |= {person.id: f"{person.display_name} (@{person.name})" for person in people if not person.bot}
    return found


async def faults_of(token: str, routing: Routing) -> list[str]:
    async with connected(token) as client:
        return await checks.faults(client, routing)
