"""The transport through a Discord webhook, and the check of who sees it. No message here ever quotes its address."""

from __future__ import annotations

import asyncio
import json
import re
from collections.abc import Awaitable, Callable, Mapping
from contextlib import suppress
from typing import Any

import aiohttp
from yarl import URL

from host import __version__
from host.chat import network
from host.chat.channels import Channels, Where, audience_words, outsiders
from host.chat.routing import Routing
from host.outbox.delivery import OutboxAccess, Posted
from host.outbox.outgoing import NotPosted, OutgoingMessage
from host.outbox.queue import Outbox
from host.session.lines.parse import time_of_id
from rules.seats import Seat, View
from rules.wording import listed

TIMEOUT_SECONDS = 8
LONGEST_WAIT = 6.0
MOST_TRIES = 4
GONE = (10015, 50027)
"""Discord's codes for an unknown webhook and an invalid token. Any other 404 may be about a thread."""

BotCheck = Callable[[Routing, View, int], Awaitable[bool]]
"""The bot's check of a channel: True if it is hidden, and False if the bot cannot tell. It raises if it is seen."""

_known_channels: dict[str, str] = {}


class WebhookGone(NotPosted):
    def __init__(self) -> None:
        super().__init__("its webhook is gone. Set a new one with `dmhost channel`")


class WebhookTransport:
    can_search = False

    def __init__(
        self, routing: Routing, audience: View, with_outbox: OutboxAccess, check: BotCheck | None = None
    ) -> None:
        self._routing, self._audience, self._with_outbox, self._check = routing, audience, with_outbox, check
        self._url = str(routing.places[audience])
        self.users: Mapping[Seat, int] = {}

    async def find(self, message: OutgoingMessage, last_posts: Mapping[str, int]) -> Posted | None:
        """A webhook cannot read its channel, so it finds nothing."""
        return None

    async def check_audience(self) -> None:
        try:
            await require_hidden(self._routing, self._audience, self._check)
        except WebhookGone:
            await self._with_outbox(self._forget)
            raise

    async def post(self, message: OutgoingMessage) -> Posted:
        try:
            message_id = str((await _call(self._url, message)).get("id"))
        except WebhookGone:
            await self._with_outbox(self._forget)
            raise
        return Posted(time_of_id(int(message_id)) if re.fullmatch("[0-9]{15,20}", message_id) else None, {})

    def _forget(self, outbox: Outbox) -> None:
        channels = Channels(outbox.match.archive, outbox.match.id)
        if channels.all().get(self._audience) == self._url:
            channels.set(self._audience, None)


async def require_hidden(routing: Routing, audience: View, check: BotCheck | None = None) -> None:
    """Raise unless the bot has checked, or else the host has confirmed, that this audience's webhook is hidden."""
    if audience is View.PUBLIC:
        return
    url, confirmed = str(routing.places[audience]), routing.confirmations.get(audience, False)
    try:
        # A webhook can be moved to another channel, so this is asked before each secret.
        channel_id = await _fetch_channel_id(url)
    except NotPosted as fault:
        if isinstance(fault, WebhookGone) or isinstance(confirmed, str):
            raise
        channel_id = None
    await _require_no_other_audience(routing.places, audience, channel_id)
    if check and channel_id and channel_id.isdecimal() and await check(routing, audience, int(channel_id)):
        return
    if confirmed not in (True, channel_id):
        moved = "its webhook has been moved, and " if confirmed else ""
        kept_out = listed(map(str, outsiders(audience)))
        raise NotPosted(
            f"{moved}you have yet to confirm that {kept_out} cannot see that channel "
            f"({routing.command_for(audience)} --hidden)"
        )


async def require_apart(places: Mapping[View, Where], audience: View) -> str | None:
    """Raise if this audience shares a channel with another. Answers with that channel's id, if it can be learned."""
    channel_id = await _channel_id(places[audience])
    await _require_no_other_audience(places, audience, channel_id)
    return channel_id


async def faults(routing: Routing, check: BotCheck | None = None) -> list[str]:
    """Why each webhook that may carry a secret would take none now."""
    found = []
    for audience in (view for view, where in routing.places.items() if isinstance(where, str)):
        try:
            await require_hidden(routing, audience, check)
        except NotPosted as fault:
            found.append(f"Nothing can be posted for {audience_words(audience)}, as {fault}.")
    return found


async def _require_no_other_audience(places: Mapping[View, Where], audience: View, channel_id: str | None) -> None:
    """A webhook that posts in a thread counts as posting in both that thread and its channel."""

    def reach(where: Where, in_channel: str | None) -> set[str]:
        threads = URL(where).query.getall("thread_id", []) if isinstance(where, str) else []
        return {*threads, in_channel} if in_channel else set(threads)

    others = {view: where for view, where in places.items() if view is not audience}
    their_channels = await asyncio.gather(*map(_channel_id, others.values()))
    for (other, where), theirs in zip(others.items(), their_channels, strict=True):
        if reach(places[audience], channel_id) & reach(where, theirs):
            raise NotPosted(
                f"{audience_words(audience)} and {audience_words(other)} would share one channel, "
                "and see each other's posts. A webhook's thread counts as its channel"
            )


async def _channel_id(where: Where) -> str | None:
    """The channel that a place leads to, as it was last learned."""
    if isinstance(where, int):
        return str(where)
    if where not in _known_channels:
        with suppress(NotPosted):
            await _fetch_channel_id(where)
    return _known_channels.get(where)


async def _fetch_channel_id(url: str) -> str:
    channel_id = (await _call(url)).get("channel_id")
    if not channel_id:
        raise NotPosted("Discord did not say which channel its webhook posts in")
    _known_channels[url] = str(channel_id)
    return str(channel_id)


async def _call(url: str, message: OutgoingMessage | None = None) -> dict[str, Any]:
    """Post a message through a webhook or, without one, ask about the webhook. A short rate limit is waited out."""
    waited = 0.0
    for _ in range(MOST_TRIES):
        status, body, headers = await _request(url, message)
        if status != 429:
            break
        waited += (wait := _retry_after(body, headers))
        if waited > LONGEST_WAIT:
            break
        await asyncio.sleep(wait)
    if status == 429:
        raise NotPosted(f"Discord asks for a pause of {wait:.0f} seconds")
    if body.get("code") in GONE:
        raise WebhookGone
    if status >= 500:
        raise NotPosted(f"Discord answered {status}", may_have_arrived=message is not None)
    if status >= 300:
        token = URL(url.partition("?")[0].rstrip("/")).name
        explanation = " ".join(str(body.get("message") or "").replace(token, "…").split())[:200]
        raise NotPosted(f"Discord answered {status}" + (f" ({explanation})" if explanation else ""))
    return body


def _form(message: OutgoingMessage) -> aiohttp.MultipartWriter:
    form = aiohttp.MultipartWriter("form-data")
    payload = {"content": message.text + message.extras, "allowed_mentions": {"parse": []}}
    form.append_json(payload).set_content_disposition("form-data", name="payload_json")
    if message.picture:
        part = form.append(message.picture, {"Content-Type": "image/png"})
        part.set_content_disposition("form-data", False, name="files[0]", filename=message.file_name)
    return form


async def _request(url: str, message: OutgoingMessage | None) -> tuple[int, dict[str, Any], Mapping[str, str]]:
    # The address that people copy has no version, and so means a deprecated one.
    address = URL(re.sub(r"/api(?:/v\d+)?/webhooks/", "/api/v10/webhooks/", url))
    address = address.update_query(wait="true") if message else address.with_query(None)
    method, form = ("POST", _form(message)) if message else ("GET", None)
    headers = {"User-Agent": f"DiscordBot (dmhost, {__version__})"}
    timeout = aiohttp.ClientTimeout(total=TIMEOUT_SECONDS)
    try:
        async with (
            aiohttp.ClientSession(headers=headers, timeout=timeout, connector=network.connector()) as client,
            client.request(method, address, data=form, proxy=network.proxy_for(url), allow_redirects=False) as response,
        ):
            body = None
            with suppress(ValueError):
                body = json.loads(await response.read())
            return response.status, body if isinstance(body, dict) else {}, response.headers
    except (aiohttp.ClientConnectorError, aiohttp.ClientHttpProxyError, aiohttp.InvalidURL) as error:
        raise NotPosted(network.why_unreachable(error)) from None
    except (aiohttp.ClientError, TimeoutError):
        raise NotPosted("Discord did not answer", may_have_arrived=message is not None) from None


def _retry_after(body: Mapping[str, Any], headers: Mapping[str, str]) -> float:
    for given in (body.get("retry_after"), headers.get("Retry-After")):
        with suppress(ValueError, TypeError):
            return max(0.0, float(str(given)))
    return 1.0
