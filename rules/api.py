"""Everything that a plug-in game may import. These names keep their meaning in every later release."""

from rules.cells import Cell, Grid
from rules.events import Event, Illegal, Unreadable, refuse_any
from rules.game import Game, Piece, Prompt
from rules.reading import Message, Names
from rules.scene import Board, Fill, Label, Line, Panel, Scene, Token
from rules.seats import DMO, EC, Pair, Seat, View
from rules.setup import Setup, option

__all__ = [
    "DMO", "EC", "Board", "Cell", "Event", "Fill", "Game", "Grid", "Illegal", "Label", "Line", "Message", "Names",
    "Pair", "Panel", "Piece", "Prompt", "Scene", "Seat", "Setup", "Token", "Unreadable", "View", "option", "refuse_any",
]  # fmt: skip
