"""Everything that a plug-in game may import. These names keep their meaning in every later release."""

from rules.cells import ALL_LINES, Cell, Grid, Hexes, draw_map, read_map, run_through, tidy_map
from rules.chance import Chance
from rules.events import Ambiguous, Event, Illegal, Unreadable, refuse_any
from rules.game import AnyGame, Game, Prompt, Step
from rules.observation import Piece
from rules.parts.opening import opening
from rules.parts.sealed import Slots, unsealed
from rules.reading import Message, Names
from rules.scene import Board, Colour, Fill, Group, Item, Label, Line, Mark, Panel, Scene, Shape, Sheet, Token
from rules.seats import DMO, EC, Pair, Seat, View
from rules.setup import Setup, Tie, option, time_option
from rules.wording import counted, duration, listed

__all__ = [
    "ALL_LINES", "DMO", "EC", "Ambiguous", "AnyGame", "Board", "Cell", "Chance", "Colour", "Event", "Fill", "Game",
    "Grid", "Group",
    "Hexes", "Illegal", "Item", "Label", "Line", "Mark", "Message", "Names", "Pair", "Panel", "Piece", "Prompt",
    "Scene", "Seat", "Setup", "Shape", "Sheet", "Slots", "Step", "Tie", "Token", "Unreadable", "View", "counted",
    "draw_map", "duration", "listed", "opening", "option", "read_map", "refuse_any", "run_through", "tidy_map",
    "time_option", "unsealed",
]  # fmt: skip
