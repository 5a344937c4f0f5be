"""Which of Discord's messages the bot reads, and what it keeps of each."""

from __future__ import annotations

from collections.abc import Iterable

import discord

from host.chat import unusual
from host.chat.client import unless_refused
from host.chat.routing import Routing
from host.session.lines.inbox_storage import Received
from host.session.lines.parse import time_of_id
from rules.seats import Seat, View

SPOKEN = (discord.MessageType.default, discord.MessageType.reply)


async def received_from(
    client: discord.Client, routing: Routing, messages: Iterable[discord.Message], from_history: bool = False
) -> list[Received]:
    """The two players' messages: in the room, in their own channels, in the threads of those, and to the bot."""
    seats = {user: seat for seat, user in routing.users.items()}
    found = []
    for message in messages:
        seat = seats.get(message.author.id)
        if seat is None or message.type not in SPOKEN:
            continue
        place, elsewhere = await _place_of(client, routing, message, seat)
        if place not in (View.PUBLIC, seat.view):
            continue
        text = text_of(message)
        edited = from_history and message.edited_at is not None
        sent = time_of_id(message.id)
        what = _what_is_unusual(message, str(routing.users.get(seat.other)), elsewhere)
        found.append(Received(message.id, seat, place, message.channel.id, text, sent, edited, what))
    return found


def text_of(message: discord.Message) -> str:
    """The message's own text or, for a forward, the text that was forwarded."""
    return message.content or "\n".join(forwarded.content for forwarded in message.message_snapshots)


async def _place_of(
    client: discord.Client, routing: Routing, message: discord.Message, seat: Seat
) -> tuple[View | None, str]:
    """Whose channel the message belongs to, and words for where it was sent, if not in that channel itself."""
    channel: object = message.channel
    if place := routing.read_channels.get(message.channel.id):
        return place, ""
    if message.channel.type is discord.ChannelType.private:
        return seat.view, unusual.DIRECT
    if isinstance(channel, discord.PartialMessageable):
        # A thread that was archived until this message is in no cache.
        with unless_refused():
            channel = await client.fetch_channel(message.channel.id)
    if isinstance(channel, discord.Thread):
        return routing.read_channels.get(channel.parent_id), unusual.in_thread(channel.name)
    return None, ""


def _what_is_unusual(message: discord.Message, opponent_id: str, elsewhere: str) -> str:
    snapshots, reference = message.message_snapshots, message.reference
    is_forward = bool(snapshots) or (reference is not None and reference.type is discord.MessageReferenceType.forward)
    attachments = [*message.attachments, *(each for forwarded in snapshots for each in forwarded.attachments)]
    files = [attachment.filename for attachment in attachments]
    return unusual.described(text_of(message), opponent_id, is_forward, files, bool(message.stickers), elsewhere)
