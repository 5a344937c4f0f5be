"""Posting the outbox to Discord. A failure here never touches the record."""

from __future__ import annotations

import json
import re
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from importlib.metadata import version
from itertools import combinations

import httpx

from host.chat.channels import Channels, is_loopback
from host.outbox.queue import Outbox, item_name
from host.posts.dialects import DIALECTS, length
from host.session.answer import Answer
from matches.host_state import Item
from rules.events import Refusal
from rules.seats import View
from rules.wording import listed

TIMEOUT_SECONDS = 8
LONGEST_WAIT = 6.0
MOST_TRIES = 4
LIMIT = DIALECTS["discord"].limit
_known_channels: dict[str, str] = {}


class NotPosted(Exception):
    def __init__(self, why: str, gone: bool = False) -> None:
        super().__init__(why)
        self.gone = gone


def send_outbox(outbox: Outbox, rest: str, answer: Answer) -> None:
    if rest:
        raise Refusal("usage", "/send takes nothing after it. To leave an item out, /skip it first.")
    channels = Channels(outbox.match.archive.folder, outbox.match.id)
    urls, due = channels.all(), outbox.due()
    answer.warnings += require_apart(urls)
    posted: list[Item] = []
    failures: dict[View, str] = {}
    messages = list(_messages(due))
    for message in messages:
        audience = message[0].audience
        # Once one message fails, the later ones to that channel wait too, so that none arrives out of order.
        if audience in failures:
            continue
        try:
            if audience not in urls:
                who = audience.seat.value if audience.seat else "public"
                raise NotPosted(f"no channel is set (dmhost channel {outbox.match.id} {who} URL)")
            _post(urls[audience], outbox, message, outbox.countdown(message))
        except (NotPosted, Refusal) as failure:
            failures[audience] = str(failure).rstrip(".")
            if isinstance(failure, NotPosted) and failure.gone:
                channels.set(audience, None)
        else:
            posted += message
            outbox.finish(message)
    done = f"Posted: {listed(map(item_name, posted))}." if posted else "Nothing was posted."
    if failures:
        left = {view: [item for item in due if item.audience is view and item not in posted] for view in failures}
        faults = (f"Not posted: {listed(map(item_name, left[view]))}, as {why}." for view, why in failures.items())
        raise Refusal("delivery", " ".join([done, *faults, "What was not posted is still in the outbox."]))
    answer.remarks.append(done if due else "Nothing is waiting to be posted.")


def require_apart(urls: Mapping[View, str]) -> list[str]:
    """Refuse webhooks through which one audience would read another's posts. Answers with warnings."""
    places = {
        view: (_channel_of(url), re.findall(r"thread_id=(\d+)", url)) for view, url in urls.items() if len(urls) > 1
    }
    for (one, (channel, thread)), (other, (others, other_thread)) in combinations(places.items(), 2):
        if channel and channel == others and not (thread and other_thread and thread != other_thread):
            who = listed(str(view.seat or "the room") for view in (one, other))
            raise Refusal(
                "delivery", f"The webhooks of {who} post in one channel, so each would see the other's posts."
            )
    unknown = [str(view.seat or "the room") for view, (channel, _) in places.items() if not channel]
    advice = "Check in Discord that each audience has a channel of its own."
    return [f"Could not learn which channel the webhook of {listed(unknown)} posts in. {advice}"] if unknown else []


def _channel_of(url: str) -> str | None:
    if url not in _known_channels:
        with suppress(httpx.HTTPError, httpx.InvalidURL, ValueError, KeyError, TypeError):
            found = httpx.get(url.partition("?")[0], timeout=TIMEOUT_SECONDS, trust_env=not is_loopback(url))
            _known_channels[url] = str(found.json()["channel_id"])
    return _known_channels.get(url)


def _messages(items: Sequence[Item]) -> Iterator[list[Item]]:
    """A picture goes with the text before it."""
    message: list[Item] = []
    for item in items:
        if message and (item.kind == "text" or item.audience is not message[0].audience or message[-1].kind != "text"):
            yield message
            message = []
        message.append(item)
    if message:
        yield message


def _post(url: str, outbox: Outbox, message: Sequence[Item], countdown: str) -> None:
    text = "".join(item.content for item in message if item.kind == "text")
    if length(text) > LIMIT:
        raise NotPosted("it is worded for another platform, and too long for Discord")
    content = text + countdown if text and length(text + countdown) <= LIMIT else text
    payload = json.dumps({"content": content, "allowed_mentions": {"parse": []}})
    parts: dict[str, tuple[str | None, bytes, str]] = {"payload_json": (None, payload.encode(), "application/json")}
    for number, path in enumerate(outbox.draw(item) for item in message if item.kind != "text"):
        parts[f"files[{number}]"] = path.name, path.read_bytes(), "image/png"
    response = _request(url, parts)
    if response.status_code in (401, 404):
        raise NotPosted("its webhook is gone and has been forgotten: set a new one with `dmhost channel`", gone=True)
    if not response.is_success:
        raise NotPosted(
            f"Discord answered {response.status_code} {httpx.codes.get_reason_phrase(response.status_code)}"
        )


def _request(url: str, parts: dict[str, tuple[str | None, bytes, str]]) -> httpx.Response:
    headers, waited = {"User-Agent": f"DiscordBot (dmhost, {version('dmhost')})"}, 0.0
    # The library's own messages may quote the address, so none is passed on.
    try:
        with httpx.Client(headers=headers, timeout=TIMEOUT_SECONDS, trust_env=not is_loopback(url)) as client:
            for _ in range(MOST_TRIES):
                response = client.post(httpx.URL(url).copy_set_param("wait", "true"), files=parts)
                if response.status_code != httpx.codes.TOO_MANY_REQUESTS:
                    return response
                waited += (wait := _retry_after(response))
                if waited > LONGEST_WAIT:
                    break
                time.sleep(wait)
    except (httpx.ConnectError, httpx.ConnectTimeout, httpx.ProxyError, httpx.InvalidURL):
        raise NotPosted("Discord could not be reached") from None
    except httpx.HTTPError:
        raise NotPosted("Discord did not answer: look in the channel, and /skip whatever did arrive") from None
    raise NotPosted(f"Discord asks for a pause of {wait:.0f} seconds")


def _retry_after(response: httpx.Response) -> float:
    try:
        return max(0.0, float(response.json()["retry_after"]))
    except (ValueError, KeyError, TypeError):
        return 1.0
