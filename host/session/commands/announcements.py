"""`/post`: the answers to what players ask, ready for the outbox."""

from __future__ import annotations

import re
from collections.abc import Sequence
from hashlib import sha256
from pathlib import Path

from host.clock.wording import time_left
from host.outbox import withdrawals
from host.outbox.queue import Outbox
from host.posts import pictures, texts
from host.posts.dialects import Block, Post
from host.posts.rule_texts import glossary_name, look_up, page_in_play
from host.session.answer import Answer
from host.session.commands.queries import QueryContext
from host.session.lines.parse import Misuse
from host.setups.looks import look_of
from matches.files.text_files import write_atomically
from matches.record.entries import seat_of
from matches.record.players import seat_named
from matches.replay.corrections import board_for
from matches.replay.timeline import Timeline
from matches.views.disclosure import Disclosure
from matches.views.outbox_item import OutboxItem
from rules.events import Refusal
from rules.moves import talk
from rules.moves.message import Message
from rules.moves.spelling import SMALL_WORDS
from rules.seats import AUDIENCES, View, named
from rules.wording import counted

MOST_RULES = 3


def post(context: QueryContext, rest: str, answer: Answer) -> None:
    outbox, timeline = context.outbox, context.timeline
    what, audience = _audience(timeline, rest)
    if not what:
        raise Misuse
    if what.lower() == "rules":
        answer.add_post(
            outbox,
            audience,
            "rules",
            [_saved(outbox, name, part) if isinstance(part, bytes) else part for name, part in context.handouts()],
        )
        answer.tell(f"The rules are in the outbox, as {counted(len(answer.items), 'item')}.")
    elif what.lower() == "refusal":
        _post_refusal(outbox, audience, answer)
    elif what.lower() == "last":
        _post_last_step(outbox, answer)
    elif what.lower() == "submitted":
        _post_slot_notice(outbox, answer)
    elif what.lower() == "board":
        answer.add_post(outbox, audience, "announcement", [_board(outbox, audience)])
    elif what.lower() == "time":
        deadlines = outbox.deadlines()
        paused = "" if deadlines.paused_at is None else " The clock is paused."
        text = named(time_left(deadlines, outbox.timekeeper.now()) + paused, timeline.details.names)
        answer.add_post(outbox, audience, "announcement", [[Block(text)]], outbox.due_text())
    elif what.lower() == "score":
        answer.add_post(outbox, audience, "announcement", [[Block(named(_score(timeline), timeline.details.names))]])
    else:
        answer.add_post(outbox, audience, "rules", _looked_up(outbox, what.removeprefix("rule ")))
        answer.queued = answer.posts


def offer_for(timeline: Timeline, question: str) -> str | None:
    """The `/post` that would answer a player's question."""
    topic = talk.topic(question)
    if topic is None:
        return None
    said = talk.plain(question)
    if card := next(
        (
            name
            for name in timeline.now.game.observe(View.PUBLIC).glossary
            if re.search(rf"\b{re.escape(name.casefold())}", said)
        ),
        None,
    ):
        return f"/post {card}"
    if topic != "rule":
        return f"/post {topic}"
    rules = [rule.text.casefold() for rule in page_in_play(timeline).rules]
    words = (word.removesuffix("s") for word in Message(question).words if len(word) > 3 and word not in SMALL_WORDS)
    hits = {
        word: found for word in words if (found := sum(word in rule for rule in rules)) and not talk.is_question(word)
    }
    # The rarest of its words says best what a question is about.
    return f"/post rule {min(hits, key=lambda word: (hits[word], -len(word)))}" if hits else None


def _audience(timeline: Timeline, rest: str) -> tuple[str, View]:
    found = re.fullmatch(r"(.+?) (?:for|to) (.+)|(time|score|board|rules|refusal) (.+)", rest, re.IGNORECASE)
    seat = found and seat_named(found[2] or found[4], timeline.details.names)
    if found and found[3] and not seat:
        raise Misuse(f"“{found[4][:40]}” is not a player here.")
    return (found[1] or found[3], seat.view) if found and seat else (rest, View.PUBLIC)


def _post_refusal(outbox: Outbox, audience: View, answer: Answer) -> None:
    """The host confirms who sent a refused message, so its reason may now be quoted to them."""
    timeline = outbox.match.timeline
    if audience.seat is None:
        raise Misuse("A refusal is for its sender alone, so name them.")
    own = (entry for entry in reversed(timeline.entries) if seat_of(entry) is audience.seat and "chatter" not in entry)
    entry = next(own, None)
    if not entry or entry["kind"] != "refusal" or not withdrawals.refusal_holds(timeline, entry):
        raise Refusal("usage", f"{audience.seat} has no refused message that still needs an answer.")
    block = texts.refusal_block(entry, timeline.moments[entry["entry"]].game)
    post = [Block(named(block.text, timeline.details.names))]
    answer.items = outbox.replace_refusal(entry, post)
    answer.posts = answer.queued = {audience: outbox.dialect.whole(post)}


def _post_last_step(outbox: Outbox, answer: Answer) -> None:
    """For a match from a bare record. They are queued as announcements, since they may have been posted already."""
    timeline = outbox.match.timeline
    posts, position = texts.last_steps_posts(timeline), timeline.now.position
    items: list[OutboxItem] = []
    for audience in AUDIENCES:
        parts: list[Post | Path] = [posts[audience]] if audience in posts else []
        has_board = board_for(position, audience) and Disclosure(timeline, audience).shows_board(position)
        if has_board and not outbox.holds_board():
            parts.append(_board(outbox, audience))
        items += outbox.add(audience, "announcement", parts)
    answer.items = items
    answer.posts = answer.queued = {audience: outbox.dialect.whole(post) for audience, post in posts.items()}
    answer.tell("/skip whatever is in the chat already.")
    if outbox.holds_board():
        answer.tell("The board is held during the preparation. When it is due: /post board")


def _post_slot_notice(outbox: Outbox, answer: Answer) -> None:
    with outbox.match.archive.db.writing():
        if (notice := outbox.unqueued_notice()) is None:
            raise Refusal("usage", "There is no sealed move that the room has yet to hear of.")
        outbox.state.add([notice])
    answer.items, answer.posts = [notice], {View.PUBLIC: notice.content}
    answer.queued = answer.posts


def _score(timeline: Timeline) -> str:
    game = timeline.now.game
    hidden = "The score is not shown yet." if game.observe(View.HOST).scores else "This game has no score."
    return "\n".join(texts.score_lines(None, game, repeat=True)) or hidden


def _board(outbox: Outbox, audience: View) -> Post | Path:
    timeline = outbox.match.timeline
    if outbox.holds_board():
        raise Refusal("usage", "The board is held until late in the preparation, and will then be in the outbox.")
    last = len(timeline.entries) - 1
    if not outbox.draws:
        return outbox.text_boards(last, audience) or [Block("There is no board.")]
    frame = pictures.frame_of(timeline, timeline.now.position, audience, outbox.match.id, outbox.stamp)
    return _saved(outbox, "board", pictures.png_of(frame, look_of(outbox.match)))


def _looked_up(outbox: Outbox, wanted: str) -> Sequence[Post | Path]:
    timeline = outbox.match.timeline
    found, name = look_up(timeline, wanted), glossary_name(timeline, wanted)
    if not found:
        raise Misuse(f"No card or rule holds “{wanted[:40]}”.")
    parts: list[Post | Path] = [[Block(line) for line in found[: 1 if name else MOST_RULES]]]
    if name and outbox.draws and (sheet := timeline.now.game.observe(View.PUBLIC).glossary[name].sheet):
        parts.append(_saved(outbox, "card", pictures.png_of_sheet(sheet, look=look_of(outbox.match))))
    return parts


def _saved(outbox: Outbox, name: str, png: bytes) -> Path:
    """The file is named for its content, so that it tells of nothing else and overwrites nothing."""
    path = outbox.match.folder / "posts" / f"{name}-{sha256(png).hexdigest()[:8]}.png"
    write_atomically(path, png)
    return path
