"""The connection to Discord, and its failures in words that say what to do."""

from __future__ import annotations

import asyncio
import logging
import os
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager

import aiohttp
import discord
from discord.gateway import DiscordWebSocket
from discord.http import Route
from yarl import URL

from host.chat import network
from host.chat.token import PORTAL
from rules.events import Refusal

INTENT_ADVICE = f"At {PORTAL}, open your application, then Bot, and switch on Message Content Intent. Save Changes."
CONNECT_SECONDS = 30
PASSING_FAULTS = (OSError, TimeoutError, aiohttp.ClientError, discord.DiscordServerError, discord.GatewayNotFound)
"""Faults of the network or of Discord, which are worth another try."""

NEEDS = {
    "view_channel": "View Channel",
    "send_messages": "Send Messages",
    "attach_files": "Attach Files",
    "read_message_history": "Read Message History",
    "add_reactions": "Add Reactions",
    "send_messages_in_threads": "Send Messages in Threads",
}
"""The least that the bot needs, each with Discord's own name for it."""

# The library logs each reconnection with a traceback, and dmhost says it in a sentence.
logging.getLogger("discord").addHandler(logging.NullHandler())
logging.getLogger("discord").propagate = False


class Client(discord.Client):
    def __init__(self) -> None:
        if api := os.environ.get("DMHOST_DISCORD_API"):
            Route.BASE = api.rstrip("/")
        super().__init__(
            intents=discord.Intents(guilds=True, guild_messages=True, dm_messages=True, message_content=True),
            allowed_mentions=discord.AllowedMentions.none(),
            max_messages=None,
            guild_ready_timeout=0.5,
            max_ratelimit_timeout=30,
            proxy=network.proxy_for(Route.BASE),
        )

    async def login(self, token: str) -> None:
        # A connector needs the running loop, and each try at logging in needs a new one.
        self.http.connector = network.connector()
        await super().login(token)

    async def setup_hook(self) -> None:
        if os.environ.get("DMHOST_DISCORD_API"):
            gateway = await self.http.request(Route("GET", "/gateway/bot"))
            DiscordWebSocket.DEFAULT_GATEWAY = URL(gateway["url"])


@contextmanager
def unless_refused() -> Iterator[None]:
    """Go on without something that Discord refuses for good. A passing fault is still raised, to be tried again."""
    try:
        yield
    except discord.HTTPException as error:
        if isinstance(error, PASSING_FAULTS):
            raise


def invitation(application_id: int) -> str:
    permissions = discord.Permissions(**dict.fromkeys(NEEDS, True))
    return discord.utils.oauth_url(application_id, permissions=permissions, scopes=["bot"])


def explained(error: BaseException) -> Refusal:
    """Say what went wrong and what to do. The library's own words are left out where they could quote a request."""
    code = error.code if isinstance(error, discord.ConnectionClosed) else None
    if isinstance(error, discord.LoginFailure) or code == 4004:
        why = "Discord does not accept the bot's token. Run `dmhost discord`, and give it a new one."
    elif isinstance(error, discord.PrivilegedIntentsRequired) or code == 4014:
        why = f"The bot may not read messages. {INTENT_ADVICE}"
    elif isinstance(error, discord.HTTPException):
        why = f"Discord answered {error.status}: {error.text[:200] or 'no reason was given'}."
    elif code:
        why = f"Discord closed the connection, with code {code}."
    else:
        why = f"{network.why_unreachable(error)}."
    return Refusal("delivery", why)


@asynccontextmanager
async def connected(token: str) -> AsyncIterator[Client]:
    """Connect briefly, for setting up and checking."""
    async with Client() as client:
        running = asyncio.create_task(client.start(token, reconnect=False))
        ready = asyncio.create_task(client.wait_until_ready())
        try:
            await asyncio.wait((running, ready), timeout=CONNECT_SECONDS, return_when=asyncio.FIRST_COMPLETED)
            if running.done() or not ready.done():
                raise explained((running.exception() if running.done() else None) or TimeoutError())
            yield client
        except (discord.HTTPException, *PASSING_FAULTS) as error:
            raise explained(error) from None
        finally:
            ready.cancel()
            await client.close()
            running.cancel()
            await asyncio.gather(running, ready, return_exceptions=True)
