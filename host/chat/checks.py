"""The check of all that the bot needs to host a match safely, with how to mend what is missing."""

from __future__ import annotations

from functools import partial

import discord

from host.chat import permissions, webhooks
from host.chat.channels import audience_words, outsiders
from host.chat.permissions import Channel
from host.chat.routing import Routing
from host.outbox.outgoing import NotPosted
from rules.seats import AUDIENCES, SEATS, Seat, View


async def faults(client: discord.Client, routing: Routing) -> list[str]:
    found = routing.missing_settings()
    for audience in dict.fromkeys((*AUDIENCES, *routing.places)):
        if audience is View.PUBLIC and audience not in routing.places:
            continue
        try:
            if isinstance(where := routing.place_for(audience), int):
                channel = await permissions.channel_for(client, where)
                found += await _access_faults(channel, audience, routing)
                await permissions.require_hidden(channel, audience, routing)
        except NotPosted as fault:
            found.append(f"Nothing can be posted for {audience_words(audience)}, as {fault}.")
    found += await webhooks.faults(routing, partial(permissions.is_webhook_hidden, client))
    return list(dict.fromkeys(found))


async def _access_faults(channel: Channel, audience: View, routing: Routing) -> list[str]:
    """What keeps the bot, or a player who belongs there, from using the channel."""
    found = [permissions.lacking(channel, reads=audience in AUDIENCES)]
    for seat in SEATS:
        if seat in routing.users and seat not in outsiders(audience):
            found.append(await _players_fault(channel, seat, routing.users[seat]))
    return list(filter(None, found))


async def _players_fault(channel: Channel, seat: Seat, user_id: int) -> str:
    member = await permissions.find_member(channel.guild, user_id)
    if member is None:
        return f"{seat} is not in the server {channel.guild.name}. Invite them, or check their id."
    has = channel.permissions_for(member)
    if isinstance(channel, discord.Thread):
        may_write, to_write = has.send_messages_in_threads, "Send Messages in Threads"
    else:
        may_write, to_write = has.send_messages, "Send Messages"
    if not (has.view_channel and may_write):
        return permissions.how_to_allow(channel, str(seat), ["View Channel", to_write])
    if not await permissions.can_see(channel, member):
        return f"{seat} is not in the private thread #{channel.name}. Mention them there to add them."
    return ""
