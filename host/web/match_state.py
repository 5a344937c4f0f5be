"""A match as the page shows it. Every word and picture is made here or below, and none in the page."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from typing import Any

from host.clock.wording import Face, are_alike, faces
from host.history.log import what_came_of
from host.outbox.queue import Outbox, destination
from host.posts import pictures
from host.session.lines.submissions import likely_sender
from host.session.session import Session
from host.session.status import Offer, Status
from host.setups.looks import look_of
from host.web import wording
from host.web.open_match import OpenMatch
from host.web.picture_cache import PictureCache
from matches.replay.timeline import Timeline
from rules import catalogue
from rules.overruling.as_table import innermost
from rules.referee import verdict
from rules.seats import SEATS, Pair, Seat, View, named
from rules.wording import sentences

MOST_CARDS = 40


def offer_of(opened: OpenMatch, status: Status, now: float) -> Offer | None:
    asked = Offer(opened.question, opened.question) if opened.question else None
    return status.offer(now) or asked


def clock_of(shown: Mapping[Seat, Face], names: Pair[str]) -> dict[str, Any]:
    """The most pressing clock, and each player's own where they differ."""
    first = next(iter(shown.values()), Face("none", sentence=""))
    each = [] if are_alike(shown) else [f"{names[seat]}: {shown[seat]}" for seat in SEATS if seat in shown]
    return {"face": first.digits, "words": first.words, "until": first.until, "phase": first.phase, "each": each}


def state_of(session: Session, opened: OpenMatch, picture_cache: PictureCache, view: View) -> dict[str, Any]:
    opened.tell_news(session, session.catch_up())
    timeline, status, now = session.timeline, session.status(), session.outbox.timekeeper.now()
    game, details, names = timeline.now.game, timeline.details, status.names
    offer, sender, first = offer_of(opened, status, now), likely_sender(timeline), status.first_message
    return {
        "title": " · ".join(
            filter(None, (details.title, details.game_title or catalogue.page(timeline.game_id).title))
        ),
        "game": timeline.game_id,
        "is_void": details.void,
        "entry": status.entry,
        "view": view.value,
        "players": [{"seat": seat.value, "name": names[seat]} for seat in SEATS],
        "sender": sender and sender.value,
        "awaited": [named(f"{seat} to {prompt.text}", names) for seat, prompt in status.waiting.items()],
        "example": {seat.value: prompt.example for seat, prompt in status.waiting.items()},
        "result": status.outcome and named(verdict(status.outcome), names),
        "over": timeline.entries[-1]["over"],
        "can_overrule": not game.outcome and innermost(game).overrulable() is not None,
        "hints": [named(hint, names) for hint in game.observe(View.HOST).hints],
        "clock": clock_of(faces(status.deadlines, now), names),
        "picture": picture_cache.show(
            pictures.bare_frame(timeline, timeline.now.position, view), look_of(session.match)
        ),
        "drag": "/move" if "/move" in game.commands else "",
        "outbox": list(_cards(session.outbox)),
        "more": max(0, len(status.outbox) - MOST_CARDS),
        "offer": offer and {"label": named(_label_of(offer), names), "line": offer.line},
        "inbox": first
        and {
            "first": named(first.summary(), names),
            "id": str(first.message.id),
            "count": status.messages,
            "is_late": first.doubt == "late",
        },
        "has_bot": status.has_bot,
        "can_send": status.has_bot or session.has_channels(),
        "slot_notice": status.slot_notice and status.slot_notice.line,
        "late": [seat.value for seat in status.waiting if status.deadlines.has_run_out(seat, now)],
        "notices": list(opened.notices),
    }


def _label_of(offer: Offer) -> str:
    words = {"/post rule ": "post the rule about ", "/post last": "post the last step", "/post ": "post the "}
    command = next((command for command in words if offer.label.startswith(command)), None)
    return offer.label.replace(command, words[command], 1) if command else offer.label


def _cards(outbox: Outbox) -> Iterator[dict[str, Any]]:
    pastes, is_withheld = outbox.pastes(outbox.state.outbox()), outbox.holds_board()
    following = {item.id for item in outbox.next_paste()}
    done, waiting = ([paste for paste in pastes if paste[0].done == is_done] for is_done in (True, False))
    for paste in sorted(done[-3:] + waiting[:MOST_CARDS], key=lambda paste: paste[-1].id):
        item = paste[0]
        fate = "held" if item.held and is_withheld and not item.done else "next" if item.id in following else item.fate
        yield {
            "id": item.id,
            "ids": [each.id for each in paste],
            "to": named(destination(item.audience), outbox.match.timeline.details.names),
            "is_private": item.audience is not View.PUBLIC,
            "kind": item.kind,
            "text": outbox.text_of(paste),
            "fate": fate,
        }


def log_of(timeline: Timeline) -> list[dict[str, Any]]:
    cancelled, names = timeline.cancelled(), timeline.details.names
    return [
        {
            "entry": entry["entry"],
            "line": wording.entered(entry, names),
            "result": named(sentences(what_came_of(entry)), names),
            "stands": entry["entry"] not in cancelled,
            "is_refusal": entry["kind"] == "refusal" and not ("chatter" in entry or "proposal" in entry),
        }
        for entry in timeline.entries
    ]


def buttons_of(timeline: Timeline) -> Iterator[dict[str, str]]:
    game, names = timeline.now.game, timeline.details.names
    for button in game.observe(View.HOST).buttons:
        yield {part: named(text, names) for part, text in button._asdict().items()}
