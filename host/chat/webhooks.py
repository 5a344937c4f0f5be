"""One Discord webhook: posting through it, and learning its channel. No message here ever quotes its address."""

from __future__ import annotations

import asyncio
import json
import re
from collections.abc import Mapping
from contextlib import suppress
from itertools import combinations
from typing import Any

import aiohttp
from yarl import URL

from host import __version__
from host.chat.channels import Where, is_loopback, thread_of
from host.outbox.outgoing import NotPosted, OutgoingMessage
from host.session.parse import time_of_id
from rules.events import Refusal
from rules.seats import View
from rules.wording import listed

TIMEOUT_SECONDS = 8
LONGEST_WAIT = 6.0
MOST_TRIES = 4
GONE = (10015, 50027)
"""Discord's codes for an unknown webhook and an invalid token. Any other 404 may be about a thread."""
LOOK_FIRST = "look in the channel, and /skip whatever did arrive"

_known_channels: dict[str, str] = {}


def audience_words(view: View) -> str:
    return str(view.seat or ("the room" if view is View.PUBLIC else "the spectators"))


async def post(url: str, parcel: OutgoingMessage) -> float | None:
    """Answers with the message's time, if Discord gives it."""
    waited = 0.0
    for _ in range(MOST_TRIES):
        status, body, headers = await _request("POST", url, _form(parcel))
        if status != 429:
            break
        waited += (wait := _retry_after(body, headers))
        if waited > LONGEST_WAIT:
            break
        await asyncio.sleep(wait)
    if status == 429:
        raise NotPosted(f"Discord asks for a pause of {wait:.0f} seconds")
    if body.get("code") in GONE:
        raise NotPosted("its webhook is gone and has been forgotten: set a new one with `dmhost channel`", is_gone=True)
    if status >= 500:
        raise NotPosted(f"Discord answered {status}: {LOOK_FIRST}", may_have_arrived=True)
    if status >= 300:
        explanation = f" ({' '.join(str(body['message']).split())[:200]})" if body.get("message") else ""
        raise NotPosted(f"Discord answered {status}{explanation.replace(URL(url).name, '…')}")
    return time_of_id(int(body["id"])) if re.fullmatch("[0-9]{15,20}", str(body.get("id"))) else None


async def require_apart(places: Mapping[View, Where]) -> list[str]:
    """Refuse places through which one audience would read another's posts. Answers with warnings."""
    if len(places) < 2:
        return []
    channels = dict(zip(places, await asyncio.gather(*map(_channel_of, places.values())), strict=True))
    threads = {view: thread_of(str(where)) for view, where in places.items()}
    for one, other in combinations(places, 2):
        are_two_threads = threads[one] and threads[other] and threads[one] != threads[other]
        if channels[one] and channels[one] == channels[other] and not are_two_threads:
            who = listed(map(audience_words, (one, other)))
            raise Refusal(
                "delivery", f"The webhooks of {who} post in one channel, so each would see the other's posts."
            )
    unknown = [audience_words(view) for view in places if not channels[view]]
    advice = "Check in Discord that each audience has a channel of its own."
    return [f"Could not learn which channel the webhook of {listed(unknown)} posts in. {advice}"] if unknown else []


async def _channel_of(where: Where) -> str | None:
    if isinstance(where, int):
        return str(where)
    if where not in _known_channels:
        with suppress(NotPosted, KeyError):
            _known_channels[where] = str((await _request("GET", where))[1]["channel_id"])
    return _known_channels.get(where)


def _form(parcel: OutgoingMessage) -> aiohttp.MultipartWriter:
    form = aiohttp.MultipartWriter("form-data")
    payload = {"content": parcel.text + parcel.extras, "allowed_mentions": {"parse": []}}
    if parcel.pings:
        payload["allowed_mentions"] = {"parse": [], "users": list(map(str, parcel.pings))}
    form.append_json(payload).set_content_disposition("form-data", name="payload_json")
    if parcel.picture:
        part = form.append(parcel.picture, {"Content-Type": "image/png"})
        part.set_content_disposition("form-data", False, name="files[0]", filename=parcel.file_name)
    return form


async def _request(method: str, url: str, form: Any = None) -> tuple[int, dict[str, Any], Mapping[str, str]]:
    # The address that people copy has no version, and so means a deprecated one.
    address = URL(re.sub(r"/api(?:/v\d+)?/webhooks/", "/api/v10/webhooks/", url))
    address = address.update_query(wait="true") if form is not None else address.with_query(None)
    headers = {"User-Agent": f"DiscordBot (dmhost, {__version__})"}
    timeout = aiohttp.ClientTimeout(total=TIMEOUT_SECONDS)
    try:
        async with (
            aiohttp.ClientSession(headers=headers, timeout=timeout, trust_env=not is_loopback(url)) as client,
            client.request(method, address, data=form, allow_redirects=False) as response,
        ):
            body = None
            with suppress(ValueError):
                body = json.loads(await response.read())
            return response.status, body if isinstance(body, dict) else {}, response.headers
    except (aiohttp.ClientConnectorError, aiohttp.InvalidURL):
        raise NotPosted("Discord could not be reached") from None
    except (aiohttp.ClientError, TimeoutError):
        raise NotPosted(f"Discord did not answer: {LOOK_FIRST}", may_have_arrived=True) from None


def _retry_after(body: Mapping[str, Any], headers: Mapping[str, str]) -> float:
    for given in (body.get("retry_after"), headers.get("Retry-After")):
        with suppress(ValueError, TypeError):
            return max(0.0, float(str(given)))
    return 1.0
