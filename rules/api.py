"""Everything that a plug-in game may import. These names keep their meaning in every later release."""

from rules.cells import ALL_LINES, Cell, Grid, Hexes, draw_map, read_map, run_through, tidy_map
from rules.chance import Chance
from rules.events import Ambiguous, Event, Illegal, Unreadable, refuse_any
from rules.game import AnyGame, Game, Prompt, Step
from rules.moves.message import Message, Names
from rules.moves.places import STEP_SYNONYMS, step_words
from rules.moves.shapes import (
    Cells,
    Joining,
    Maybe,
    MoveShape,
    Numbers,
    OneOf,
    Parts,
    Several,
    Text,
    Typed,
    Unlisted,
    WithSynonyms,
    Words,
    joined,
    verb,
    word,
)
from rules.observation import Piece
from rules.parts.opening import opening
from rules.parts.sealed import Slots, unsealed
from rules.reach import PLAIN, Overruled, Reach, for_each, require
from rules.scene import Board, Colour, Fill, Group, Item, Label, Line, Mark, Panel, Scene, Shape, Sheet, Token
from rules.seats import DMO, EC, Pair, Seat, View
from rules.setup import Setup, Tie, option, time_option
from rules.wording import counted, duration, listed

__all__ = [
    "ALL_LINES",
    "DMO",
    "EC",
    "PLAIN",
    "STEP_SYNONYMS",
    "Ambiguous",
    "AnyGame",
    "Board",
    "Cell",
    "Cells",
    "Chance",
    "Colour",
    "Event",
    "Fill",
    "Game",
    "Grid",
    "Group",
    "Hexes",
    "Illegal",
    "Item",
    "Joining",
    "Label",
    "Line",
    "Mark",
    "Maybe",
    "Message",
    "MoveShape",
    "Names",
    "Numbers",
    "OneOf",
    "Overruled",
    "Pair",
    "Panel",
    "Parts",
    "Piece",
    "Prompt",
    "Reach",
    "Scene",
    "Seat",
    "Setup",
    "Several",
    "Shape",
    "Sheet",
    "Slots",
    "Step",
    "Text",
    "Tie",
    "Token",
    "Typed",
    "Unlisted",
    "Unreadable",
    "View",
    "WithSynonyms",
    "Words",
    "counted",
    "draw_map",
    "duration",
    "for_each",
    "joined",
    "listed",
    "opening",
    "option",
    "read_map",
    "refuse_any",
    "require",
    "run_through",
    "step_words",
    "tidy_map",
    "time_option",
    "unsealed",
    "verb",
    "word",
]  # fmt: skip
