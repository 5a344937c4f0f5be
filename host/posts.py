"""What each audience is told of an entry. A post is built once, from events, and a dialect then words it."""

from __future__ import annotations

from collections.abc import Iterator

from host.dialects import Block, Post
from matches.entries import Entry, events_of
from matches.timeline import Timeline
from rules import catalogue
from rules.game import AnyGame, Prompt
from rules.rulebook import Page
from rules.seats import DMO, EC, Pair, Seat, View, named
from rules.setup import public_part
from rules.wording import duration

AUDIENCES = (View.PUBLIC, View.DMO, View.EC)


def posts_for(timeline: Timeline, number: int) -> dict[View, Post]:
    entry, game = timeline.entries[number], timeline.moments[number].game
    posts: dict[View, list[Block]] = {}
    if number == 0:
        posts[View.PUBLIC] = list(_opening(timeline))
    elif entry["kind"] == "refusal":
        posts[View(entry["seat"])] = [_refusal(entry, game)]
    for audience in AUDIENCES:
        if told := [event.text for event in events_of(entry) if event.to is audience]:
            posts[audience] = [Block("\n".join(told))]
    if View.PUBLIC in posts and (standing := "\n".join(_standing(timeline, number))):
        posts[View.PUBLIC].append(Block(standing))
    names = timeline.details.names
    return {view: [Block(named(block.text, names), block.kind) for block in post] for view, post in posts.items()}


def same_step(timeline: Timeline, number: int) -> bool:
    """Whether those who are awaited after this entry were already awaited for the same thing, on the same clock."""
    entry = timeline.entries[number]
    if number == 0:
        return False
    before, after = (timeline.moments[n].game for n in (number - 1, number))
    if before is after:
        return True
    was, now = before.waiting(), after.waiting()
    if entry["kind"] in ("undo", "fix"):
        return was == now and before.scene(View.PUBLIC) == after.scene(View.PUBLIC)
    if not now or not now.items() <= was.items():
        return False
    actor = Seat(entry["seat"]) if entry["kind"] in ("move", "timeout", "enforce") else None
    return actor not in now and (actor not in was or entry["turn"] == after.scene(View.PUBLIC).label)


def pages_in_force(timeline: Timeline, number: int = -1) -> dict[str, Page]:
    """The match's rule pages, without the secrets of its setup."""
    moment = timeline.moments[number]
    setup = public_part(catalogue.game_class(timeline.game_id).setup_model(), moment.setup)
    return catalogue.pages(timeline.game_id, setup, moment.given)


def score_lines(game: AnyGame, view: View) -> list[str]:
    def told(what: str, scores: Pair[int] | None) -> list[str]:
        return [f"{what}: {DMO} {scores.dmo}, {EC} {scores.ec}.".replace("-", "−")] if scores else []

    if bout := game.bout():
        return told("Score in this game", bout[1].scores(view)) + told("Games won", game.scores(view))
    return told("Score", game.scores(view))


def call(seat: Seat, prompt: Prompt) -> str:
    limits = [f"{duration(prompt.prepare)} to prepare"] * bool(prompt.prepare)
    limits += [duration(prompt.seconds)] if prompt.seconds else []
    return f"{seat} to {prompt.text}" + (f" ({', then '.join(limits)})." if limits else ".")


def _standing(timeline: Timeline, number: int) -> Iterator[str]:
    game, entry = timeline.moments[number].game, timeline.entries[number]
    waiting, continuing = game.waiting(), same_step(timeline, number)
    if number and not (continuing and _scores_stand(timeline, number)):
        yield from score_lines(game, View.PUBLIC)
    if continuing and entry["kind"] not in ("undo", "fix"):
        yield from (f"Still awaited: {seat}." for seat in waiting)
    elif waiting:
        yield " ".join([f"{game.scene(View.PUBLIC).label}.", *(call(seat, waiting[seat]) for seat in waiting)])


def _scores_stand(timeline: Timeline, number: int) -> bool:
    before, after = (score_lines(timeline.moments[n].game, View.PUBLIC) for n in (number - 1, number))
    return before == after


def _opening(timeline: Timeline) -> Iterator[Block]:
    page, title = pages_in_force(timeline, 0)[timeline.game_id], timeline.entries[0].get("title")
    name = timeline.moments[0].game.scene(View.PUBLIC).title or page.title
    yield Block(f"{title} · {name}" if title else name, "heading")
    credit = f" Designed by {page.designer}." if page.designer else ""
    yield Block(f"{DMO} (DMO) against {EC} (EC).\n{page.summary}{credit}")
    for source, heading in (("stand-in", "Stand-ins for lost originals"), ("ruling", "Rulings in force")):
        if rules := [f"• {rule.text}" for rule in page.rules if rule.source == source]:
            yield Block("\n".join([f"{heading}:", *rules]))


def _refusal(entry: Entry, game: AnyGame) -> Block:
    prompt = game.waiting().get(Seat(entry["seat"]))
    needs_example = prompt and prompt.example and entry["error"]["kind"] != "illegal"
    example = f", in a form such as: {prompt.example}" if prompt and needs_example else "."
    reminder = f"\nYou are still to {prompt.text}{example}" if prompt else ""
    return Block(f"Not accepted: {entry['error']['message']}{reminder}")
