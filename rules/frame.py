"""A whole picture for one viewer: the game's scene, with who is awaited and what just happened."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace

from rules.events import Event
from rules.game import AnyGame
from rules.scene import Board, Scene
from rules.seats import Pair, Seat, named
from rules.wording import sentences


@dataclass(frozen=True)
class Frame:
    scene: Scene
    names: Pair[str]
    awaited: Pair[str]
    """What each player is to do, or nothing."""
    winner: Seat | None = None
    band: str = ""
    """A warning across the top, on a picture that is not for everyone."""
    footer: str = ""
    banner: str = ""
    """Who has won."""
    receipt: str = ""
    time_allowed: str = ""
    post: tuple[str, ...] = ()
    """The paragraphs of the post that goes with it. Where they can all be read, they take the caption's place."""


def frame(
    game: AnyGame, scene: Scene, title: str, names: Pair[str], latest: Sequence[Event], played: str = ""
) -> Frame:
    """`latest` is what this viewer last heard happen, and `played` the label of the turn in which it did."""
    waiting = game.waiting()
    touched = {str(cell) for event in latest for cell in event.cells}
    scene = replace(
        scene,
        label=scene.label if scene.keeps_label else _label(scene.label, played, bool(game.outcome)),
        title=scene.title or title,
        caption=scene.caption or sentences(event.text for event in latest),
        boards=tuple(_lit(board, touched) for board in scene.boards),
    )
    awaited = Pair.of(lambda seat: named(waiting[seat].text, names) if seat in waiting else "")
    winner = game.outcome.winner if game.outcome else None
    if game.outcome:
        banner = f"{winner} wins" if winner else "Level: the host will name the winner"
    else:
        banner = f"{scene.won_by} wins {scene.title}" if scene.won_by else ""
    return Frame(scene, names, awaited, winner, banner=banner)


def _label(now: str, played: str, is_over: bool) -> str:
    """A picture bears one number: that of the turn which it shows, as the log and the replay have it."""
    if any(map(str.isdigit, played)) and (played != now or is_over):
        return f"After {played[0].lower()}{played[1:]}"
    return now


def with_names(scene: Scene, names: Pair[str]) -> Scene:
    """The scene with names in place of the seats in all its sentences."""

    def each(texts: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(named(text, names) for text in texts)

    return replace(
        scene,
        label=named(scene.label, names),
        subtitle=named(scene.subtitle, names),
        caption=named(scene.caption, names),
        notes=each(scene.notes),
        table=tuple(map(each, scene.table)),
        key=tuple(replace(item, text=named(item.text, names)) for item in scene.key),
        boards=tuple(replace(b, title=named(b.title, names), caption=each(b.caption)) for b in scene.boards),
        panels=Pair.of(lambda seat: replace(scene.panels[seat], lines=each(scene.panels[seat].lines))),
    )


def _lit(board: Board, touched: set[str]) -> Board:
    if board.lit is not None or board.first_triangle:
        return board
    return replace(board, lit=tuple(cell for cell in board.grid if f"{board.name} {cell}".lstrip() in touched))
