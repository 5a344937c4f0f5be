"""What each audience is told of an entry. A post is built once, from events, and a dialect then words it."""

from __future__ import annotations

from collections.abc import Iterator

from host.posts.dialects import Block, Post
from matches.record.entries import events_of, shown_receipt
from matches.record.entry_types import ACTS, RefusalEntry, is_correction
from matches.replay.corrections import Change
from matches.replay.timeline import Timeline
from matches.views.notices import Notice, is_post
from rules.events import PAST_THE_DEADLINE, addressed
from rules.game import AnyGame, Prompt
from rules.rulebook import Page
from rules.seats import AUDIENCES, DMO, EC, Seat, View, named
from rules.wording import duration, figure, listed

LONGEST_RULINGS = 600


def posts_for(timeline: Timeline, number: int) -> dict[View, Post]:
    entry, game = timeline.entries[number], timeline.moments[number].game
    posts: dict[View, list[Block]] = {}
    if number == 0:
        posts[View.PUBLIC] = list(_first_post(timeline, 0))
    elif entry["kind"] == "refusal" and "proposal" not in entry and "chatter" not in entry:
        posts[View(entry["seat"])] = [refusal_block(entry, game, gives_reason="unconfirmed" not in entry)]
    for audience in AUDIENCES:
        if told := [event.text for event in events_of(entry) if event.to is audience]:
            posts[audience] = [*(posts.get(audience, ()) if number == 0 else ()), Block("\n".join(told))]
    if View.PUBLIC in posts and entry["kind"] in ACTS:
        posts[View.PUBLIC] += _bout_opening(timeline, number - 1, number)
    if (
        View.PUBLIC in posts
        and entry["kind"] != "say"
        and (standing := "\n".join(_scores_and_prompts(timeline, number)))
    ):
        posts[View.PUBLIC].append(Block(standing))
    names = timeline.details.names
    return {view: [Block(named(block.text, names), block.kind) for block in post] for view, post in posts.items()}


def last_steps_posts(timeline: Timeline) -> dict[View, Post]:
    """What each audience was to be told since the step in play began, or since the last correction."""
    numbers: list[int] = []
    for entry in filter(is_post, reversed(timeline.entries)):
        numbers.insert(0, entry["entry"])
        if is_correction(entry) or not same_step(timeline, entry["entry"]):
            break
    posts: dict[View, Post] = {}
    for number in numbers:
        receipt = Block(f"Receipt {shown_receipt(timeline.entries[number])}")
        for audience, post in posts_for(timeline, number).items():
            if (number, audience) not in timeline.skipped:
                posts[audience] = [*posts.get(audience, ()), *post, receipt]
    return posts


def spectators_post(timeline: Timeline, number: int) -> Post:
    """Every move, sealed or not, but no refusal or note."""
    entry = timeline.entries[number]
    blocks = list(_first_post(timeline, 0)) if number == 0 else []
    blocks += [Block(told)] if (told := "\n".join(e.text for e in addressed(events_of(entry), View.SPECTATOR))) else []
    if blocks and entry["kind"] != "say" and (standing := "\n".join(_scores_and_prompts(timeline, number))):
        blocks.append(Block(standing))
    return [Block(named(block.text, timeline.details.names), block.kind) for block in blocks]


def correction_post(timeline: Timeline, number: int, audience: View, notice: Notice) -> Post:
    """What a correction leaves to be posted: its notice, or else the lines that stand, as if nothing had happened."""
    change = Change.between(timeline.moments[number - 1], timeline.moments[number])
    blocks = list(_first_post(timeline, number)) if notice.known < 0 and audience.seat is None else []
    blocks += [Block("\n".join(notice.post))] if notice.post else []
    if blocks and audience.seat is None and not change.is_only_words:
        blocks += _bout_opening(timeline, max(0, notice.known), number)
        blocks += [Block(standing)] if (standing := "\n".join(_scores_and_prompts(timeline, number))) else []
    return [Block(named(block.text, timeline.details.names), block.kind) for block in blocks]


def same_step(timeline: Timeline, number: int) -> bool:
    """Whether this entry leaves the players in the step that they were in, with the same time for it."""
    before, after = (timeline.moments[n].position for n in (max(0, number - 1), number))
    if number == 0 or before is after:
        return number > 0
    if not is_correction(timeline.entries[number]):
        return after.continues_step()
    limits = [{(p.seconds, p.prepare) for p in position.game.waiting().values()} for position in (before, after)]
    return before.step == after.step and limits[0] == limits[1]


def score_lines(before: AnyGame | None, after: AnyGame, repeat: bool) -> Iterator[str]:
    """The score of the game in play is told at every step, and that of a series only when it changes."""

    def told(what: str, was: AnyGame | None, now: AnyGame, repeat: bool) -> Iterator[str]:
        scores = now.observe(View.PUBLIC).scores
        if scores and (repeat or scores != (was and was.observe(View.PUBLIC).scores)):
            yield f"{what}: {DMO} {figure(scores.dmo)}, {EC} {figure(scores.ec)}."

    earlier, bout = before.bout() if before else None, after.bout()
    if bout:
        yield from told("Score in this game", earlier[1] if earlier else None, bout[1], repeat)
    yield from told(after.scores_are, before, after, repeat and not bout)


def prompt_sentence(seat: Seat, prompt: Prompt) -> str:
    limits = [f"{duration(prompt.prepare)} to prepare"] if prompt.prepare else []
    if prompt.seconds and prompt.same_clock:
        limits.append("on the same clock")
    elif prompt.seconds and prompt.seconds > prompt.bank > 0:
        limits += [duration(prompt.seconds - prompt.bank), f"{duration(prompt.bank)} in reserve"]
    elif prompt.seconds:
        limits.append(duration(prompt.seconds))
    return f"{seat} to {prompt.text}" + (f" ({', then '.join(limits)})." if limits else ".")


def _scores_and_prompts(timeline: Timeline, number: int) -> Iterator[str]:
    game, entry = timeline.moments[number].game, timeline.entries[number]
    # After a correction, the position before it may be one that nobody was shown, so nothing is compared with it.
    corrects = entry["kind"] in ("undo", "fix")
    waiting, continuing = game.waiting(), not corrects and same_step(timeline, number)
    if number:
        yield from score_lines(None if corrects else timeline.moments[number - 1].game, game, repeat=not continuing)
    if continuing:
        if waiting:
            yield f"Still awaited: {listed(waiting)}."
    elif waiting:
        label = timeline.moments[number].position.scene(View.PUBLIC).label
        yield " ".join([f"{label}.", *(prompt_sentence(seat, waiting[seat]) for seat in waiting)])


def _first_post(timeline: Timeline, number: int) -> Iterator[Block]:
    *_, start = timeline.moments[number].position.backwards()
    page, title = timeline.pages(timeline.moments[number])[timeline.game_id], timeline.first.get("title")
    name = start.game.scene(View.PUBLIC).title or page.title
    yield Block(f"{title} · {name}" if title else name, "heading")
    credit = f" Designed by {page.designer}." if page.designer else ""
    yield Block(f"{DMO} (DMO) against {EC} (EC).\n{(page.summary + credit).strip()}".strip())
    if briefing := start.game.observe(View.PUBLIC).briefing:
        yield Block("\n".join(briefing))
    yield from _rulings(page)


def _bout_opening(timeline: Timeline, known: int, number: int) -> Iterator[Block]:
    """Nothing for a bout that a correction goes back to, which would tell that the slip had ended it."""
    bout = timeline.moments[number].game.bout()
    earlier = (position.game.bout() for position in timeline.moments[known].position.backwards())
    if bout and not any(each and each[0] == bout[0] for each in earlier):
        yield from _rulings(timeline.pages(timeline.moments[number])[bout[0]])


def _rulings(page: Page) -> Iterator[Block]:
    """Where the rulings are many, only those that the setup could have had otherwise. The rest are in the rules."""
    rulings = [rule for rule in page.rules if rule.source == "ruling"]
    is_long = sum(len(rule.text) for rule in rulings) > LONGEST_RULINGS
    lists = {
        "Stand-ins for lost originals": [rule for rule in page.rules if rule.source == "stand-in"],
        "Rulings in force": [rule for rule in rulings if rule.condition or not is_long],
    }
    for heading, rules in lists.items():
        if rules:
            yield Block("\n".join([f"{heading}:", *(f"• {rule.text}" for rule in rules)]))
    if is_long:
        yield Block("The full rules hold further rulings. Ask the host for them before you play.")


def refusal_block(entry: RefusalEntry, game: AnyGame, gives_reason: bool = True) -> Block:
    """A refusal as its sender gets it. The reason may quote the message."""
    prompt = game.waiting().get(Seat(entry["seat"]))
    if entry["error"]["rule"] == PAST_THE_DEADLINE:
        return Block(f"Not accepted: {entry['error']['message']}")
    needs_example = prompt and prompt.example and entry["error"]["kind"] not in ("illegal", "late")
    example = f", in a form such as: {prompt.example}" if prompt and needs_example else "."
    reminder = f"\nYou are still to {prompt.text}{example}" if prompt else ""
    if not gives_reason:
        return Block(f"Not accepted: your message could not be taken as a move.{reminder}")
    reminder = f"\n{entry['question']}" if "question" in entry else reminder
    return Block(f"Not accepted: {entry['error']['message']}{reminder}")
