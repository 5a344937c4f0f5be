"""The transport through the bot's own channels, where it can look for a message that may have arrived."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from io import BytesIO

import discord

from host.chat import permissions
from host.chat.client import PASSING_FAULTS
from host.chat.permissions import Channel
from host.chat.routing import Routing
from host.outbox.delivery import Posted
from host.outbox.outgoing import NotPosted, OutgoingMessage
from host.session.lines.parse import time_of_id
from rules.seats import View

LOOKS_BACK = 200
"""How many messages are searched in a channel where the bot has not posted yet."""


class BotTransport:
    can_search = True

    def __init__(self, client: discord.Client, routing: Routing, audience: View) -> None:
        self._client, self._routing, self._audience = client, routing, audience
        self._channel_id = int(routing.places[audience])
        self._found: Channel | None = None
        self.users = routing.users

    async def find(self, message: OutgoingMessage, last_posts: Mapping[str, int]) -> Posted | None:
        """Discord remembers a nonce for only a few minutes, so the channel's history is searched."""
        channel = await self._channel()
        if not channel.permissions_for(channel.guild.me).read_message_history:
            raise NotPosted(f"the bot cannot look whether it arrived. {permissions.lacking(channel)}")
        if last := last_posts.get(str(channel.id)):
            history = channel.history(limit=None, after=discord.Object(last))
        else:
            history = channel.history(limit=LOOKS_BACK)
        with faults_explained(channel):
            async for seen in history:
                # The earlier try may have gone through a webhook that this channel has since replaced.
                if (seen.author.id == channel.guild.me.id or seen.webhook_id) and _is_same(seen, message):
                    return self._posted(seen)
        return None

    async def check_audience(self) -> None:
        channel = await self._channel()
        with faults_explained(channel):
            await permissions.require_hidden(channel, self._audience, self._routing)

    async def post(self, message: OutgoingMessage) -> Posted:
        channel = await self._channel()
        files = [discord.File(BytesIO(message.picture), message.file_name)] if message.picture else []
        users = [discord.Object(user) for user in message.pings]
        pings = discord.AllowedMentions(everyone=False, users=users, roles=False, replied_user=False)
        with faults_explained(channel, is_posting=True):
            text = message.text + message.extras
            return self._posted(await channel.send(text, files=files, nonce=message.nonce, allowed_mentions=pings))

    async def _channel(self) -> Channel:
        with faults_explained():
            self._found = self._found or await permissions.channel_for(self._client, self._channel_id)
        return self._found

    def _posted(self, message: discord.Message) -> Posted:
        return Posted(time_of_id(message.id), {str(self._channel_id): message.id})


@contextmanager
def faults_explained(channel: Channel | None = None, is_posting: bool = False) -> Iterator[None]:
    """Turn the library's errors into NotPosted."""
    try:
        yield
    except discord.RateLimited as error:
        raise NotPosted(f"Discord asks for a pause of {error.retry_after:.0f} seconds", is_posting) from None
    except PASSING_FAULTS:
        raise NotPosted("Discord did not answer. The bot will try again", is_posting) from None
    except discord.HTTPException as error:
        advice = permissions.lacking(channel) if channel else ""
        if isinstance(error, discord.NotFound):
            advice = "Set another channel with `dmhost channel`"
        raise NotPosted(f"Discord answered {error.status} ({error.text[:200]}). {advice}") from None


def _is_same(seen: discord.Message, message: OutgoingMessage) -> bool:
    if message.picture:
        return any(attachment.filename == message.file_name for attachment in seen.attachments)
    return seen.content.startswith(message.text.strip())
