"""The pictures of a series: each game's own, with the standing of the series added."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace

from rules.cells import Cell
from rules.game import Outcome
from rules.games.victory_in_choice.bout import Bout
from rules.games.victory_in_choice.menu import GAMES, NUMBERS, title
from rules.referee import verdict
from rules.scene import Item, Panel, Scene, Sheet, Token
from rules.seats import Pair, Seat, View


@dataclass(frozen=True)
class Standing:
    won: Pair[int]
    needed: int
    challenger: Seat
    outcome: Outcome | None

    def added_to(self, scene: Scene) -> Scene:
        def panel(seat: Seat) -> Panel:
            line = f"Games won: {self.won[seat]}"
            if seat is self.challenger and not self.outcome:
                line += " · Challenger"
            return replace(scene.panels[seat], lines=(*scene.panels[seat].lines, line))

        series = f"Victory in Choice, first to {self.needed}" if scene.title else f"First to {self.needed}"
        return replace(scene, panels=Pair.of(panel), subtitle=" · ".join(filter(None, (series, scene.subtitle))))

    def label_after(self, bouts: int) -> str:
        return f"Naming game {bouts + 1}"


def first_menu(standing: Standing) -> Scene:
    rows = [(str(NUMBERS[game_id]), title(game_id)) for game_id in GAMES]
    notes = ("The loser of each game names the next.", "No game is played twice.")
    return standing.added_to(Scene(standing.label_after(0), table=(("No.", "Game"), *rows), notes=notes))


def in_play(bout: Bout, number: int, standing: Standing, view: View) -> Scene:
    scene = bout.game.observe(view).scene
    return standing.added_to(replace(scene, title=bout.title, label=f"Game {number}: {scene.label}"))


def after_bouts(finished: Sequence[Bout], remaining: Sequence[str], standing: Standing, view: View) -> Scene:
    """The line that ends a bout makes just one picture, so its final board stays, with the menu beside it."""
    last = finished[-1]
    if standing.outcome:
        caption = f"{last.verdict} {verdict(standing.outcome)}"
        key = [Item(Token(Cell(0, 0), bout.winner), bout.title) for bout in finished if bout.winner]
    else:
        caption = last.verdict
        key = [Item(Token(Cell(0, 0), "gold", str(NUMBERS[game_id])), title(game_id)) for game_id in remaining]
    scene, label = last.game.observe(view).scene, standing.label_after(len(finished))
    scene = replace(scene, title=last.title, label=label, caption=caption, key=(*key, *scene.key), won_by=last.winner)
    scene = replace(scene, panels=Pair.of(lambda seat: replace(scene.panels[seat], items=())))
    return standing.added_to(scene)


def sheets(bout: Bout, view: View) -> list[Sheet]:
    """Only the host sees a board before its game is named."""
    start = Sheet("At the start", bout.game.observe(view).scene.boards)
    found = ([start] if view is View.HOST else []) + list(bout.game.sheets(view))
    return [replace(sheet, title=f"{bout.title}: {sheet.title}") for sheet in found]
