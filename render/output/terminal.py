"""A frame as text for a terminal. The DMO's pieces are X and the EC's O, or carry those marks."""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection, Iterable
from textwrap import wrap

from rich.cells import cell_len
from rich.columns import Columns
from rich.console import Group as Stack
from rich.console import RenderableType
from rich.table import Table
from rich.text import Text

from rules.cells import Cell, Hexes
from rules.frame import Frame, with_names
from rules.scene import Board, Colour, CounterTile, Fill, Group, Holding, Item, Label, Line, Scene, Token
from rules.seats import DMO, EC, SEATS, Seat, named

_STYLES: dict[Colour, str] = {DMO: "bold red", EC: "bold cyan", "gold": "yellow", "green": "green", "blue": "blue"}
WIDEST_CELL = 5
_STONES = {DMO: "X", EC: "O"}
_OWNER_MARKS: dict[Colour, str] = {DMO: "×", EC: "°"}
_COLOUR_LETTERS = {"gold": "y", "black": "k", "grey": "e", "pink": "n", "water": "a", "wood": "d"}
"""A colour is shown by its first letter, except for these, whose first letter is taken."""
_SHAPES = {"star": "*", "cross": "+", "tall": "|", "wide": "="}


def frame_text(frame: Frame) -> RenderableType:
    scene = with_names(frame.scene, frame.names)
    parts: list[RenderableType] = [Text(" · ".join(filter(None, (scene.title, scene.label, scene.subtitle))), "bold")]
    if scene.boards:
        parts.append(Columns([board_text(board) for board in scene.boards], padding=(0, 4)))
    if scene.tabletop and scene.tabletop.shared:
        parts.append(Text(_holdings(scene.tabletop.shared, frame)))
    if scene.table:
        table = Table(box=None)
        for heading in scene.table[0]:
            table.add_column(Text(heading))
        for row in scene.table[1:]:
            table.add_row(*map(Text, row))
        parts.append(table)
    # A key to shapes that all look alike here would say nothing.
    alike = _shared_signs(scene.boards)
    key = [line for item in scene.key if (line := _key_line(item, alike)) and not line.startswith("@ ")]
    if key := [*_short_forms(scene), *key]:
        parts.append(Text(named(" · ".join(key), frame.names), "dim"))
    parts += [_player(frame, scene, seat) for seat in SEATS]
    if scene.caption:
        parts.append(Text(scene.caption))
    return Stack(*parts)


def board_text(board: Board) -> Text:
    cells = _triangles(board) if board.first_triangle else _squares(board)
    text = Text(f"{board.title}\n" if board.title else "", no_wrap=cells.no_wrap is not False)
    text.append(cells)
    text.append("\n".join((*_tags_and_arrows(board), *board.caption)))
    text.rstrip()
    return text


def _tags_and_arrows(board: Board) -> list[str]:
    """What a cell here has no room for."""
    tags = [f"{mark.cell}: {mark.tag}" for mark in board.marks if isinstance(mark, Token) and mark.tag]
    arrows = (mark.points for mark in board.marks if isinstance(mark, Line) and mark.stops_short)
    moves = [" → ".join(str(Cell(int(x), int(y))) for x, y in points) for points in arrows]
    return wrap(", ".join([*moves, *tags]), max(24, 5 * board.grid.width))


def _short_forms(scene: Scene) -> list[str]:
    marks = (mark for board in scene.boards for mark in board.marks if isinstance(mark, Token | Label))
    shortened = {mark.text for mark in marks if not mark.letter.endswith(mark.text)}
    forms = scene.tabletop.short_forms if scene.tabletop else ()
    return [f"{short} {words}" for words, short in forms if words in shortened or "?" in words]


def _holdings(holdings: Iterable[Holding], frame: Frame) -> str:
    return named(" · ".join(map(_holding, holdings)), frame.names)


def _holding(holding: Holding) -> str:
    if isinstance(holding, CounterTile):
        return f"{holding.name} “{holding.text}”" if holding.is_words else f"{holding.name} {holding.text}"
    cards = [card.name for card in holding.cards]
    cards += [f"{holding.face_down} face down"] if holding.face_down else []
    return f"{holding.name}: {', '.join(cards) or 'none'}"


def _squares(board: Board) -> Text:
    shown, lit = _cells(board), set(board.lit or ())
    width = max(map(cell_len, (*(words for words, _ in shown.values()), *board.column_labels, ".")))
    if isinstance(hexes := board.grid, Hexes):
        return _hexes(hexes, shown, lit)
    if not (board.column_labels or board.row_labels) and width > WIDEST_CELL:
        return _in_a_row(board, shown)
    text = Text()
    if board.column_labels:
        text.append("   " + "".join(f" {label:^{width}} " for label in board.column_labels).rstrip() + "\n", "dim")
    for row in sorted(range(board.grid.height), reverse=board.upward):
        line = Text.assemble((f"{board.row_labels[row] if board.row_labels else '':>2} ", "dim"))
        for cell in (Cell(col, row) for col in range(board.grid.width)):
            words, style = ("", "") if cell in board.missing else shown.get(cell, (".", "dim"))
            words = _centred(words, width)
            line.append(f"[{words}]" if cell in lit else f" {words} ", style)
        line.rstrip()
        text.append(line).append("\n")
    return text


def _in_a_row(board: Board, shown: dict[Cell, tuple[str, str]]) -> Text:
    """Cards and counters with long names, which need not line up."""
    row = Text(" · ").join(Text(*shown[cell]) for cell in board.grid if cell in shown).append("\n")
    row.no_wrap = False
    return row


def _hexes(hexes: Hexes, shown: dict[Cell, tuple[str, str]], lit: set[Cell]) -> Text:
    """An empty hex shows its name."""
    shown = {cell: (str(cell).lower(), "dim") for cell in hexes} | shown
    # An even width lets each row be indented by exactly half a hex.
    width = max(cell_len(words) + 1 for words, _ in shown.values()) // 2 * 2
    text = Text()
    for row in range(hexes.height):
        line = Text(" " * (hexes.indent(row) * (width + 2) // 2))
        for cell in (cell for cell in hexes if cell.row == row):
            words = _centred(shown[cell][0], width)
            line.append(f"[{words}]" if cell in lit else f" {words} ", shown[cell][1])
        line.rstrip()
        text.append(line).append("\n")
    return text


def _centred(words: str, width: int) -> str:
    return f"{words:^{width - cell_len(words) + len(words)}}"


def _triangles(board: Board) -> Text:
    """Two lines to a row, with each triangle's words at its wide end. A star marks the last move."""
    shown, lit, missing = _cells(board), set(board.lit or ()), set(board.missing)
    text = Text()
    width = max([len(words) for words, _ in shown.values()] + [2])
    for row in range(board.grid.height):
        top, bottom = ([(" ", "")] * (width * board.grid.width + 2) for _ in range(2))
        for cell in (cell for col in range(board.grid.width) if (cell := Cell(col, row)) not in missing):
            words, style = shown.get(cell, ("", ""))
            wide, tip = (bottom, top) if board.points_up(cell) else (top, bottom)
            left, right = ("/", "\\") if board.points_up(cell) else ("\\", "/")
            inside = [(letter, style) for letter in (words + ("*" if cell in lit else ""))[:width].rjust(width)]
            start = cell.col * width
            wide[start : start + width + 2] = [(left, "dim"), *inside, (right, "dim")]
            tip[start + 1], tip[start + width] = (left, "dim"), (right, "dim")
        for line in (Text.assemble(*top), Text.assemble(*bottom)):
            line.rstrip()
            text.append(line).append("\n")
    return text


def _cells(board: Board) -> dict[Cell, tuple[str, str]]:
    """The text and the style of each cell that is not empty."""
    shown: dict[Cell, tuple[str, str]] = {}
    alike, owners = _shared_signs([board]), _owners_to_mark(board)
    for mark in board.marks:
        style = _STYLES.get(mark.colour, "")
        match mark:
            case Fill() if not mark.soft:
                ground = "~" if mark.texture == "waves" else "#" if mark.colour in ("ink", "black", "muted") else "."
                shown |= dict.fromkeys(mark.cells, (ground, style))
            case Group():
                shown |= dict.fromkeys(mark.cells, (_stone(mark.colour) or "#", style))
            case Token() if mark.nudge[0] and mark.cell in shown:
                shown[mark.cell] = f"{shown[mark.cell][0]}/{_piece(mark, alike, mark.colour)}", style
            case Token():
                owner = mark.colour if owners and isinstance(mark.colour, Seat) else owners.get(mark.cell)
                shown[mark.cell] = _piece(mark, alike, owner), style
            case Label(in_corner=True) if shown.get(mark.cell, (".", ""))[0] not in (".", "#"):
                pass
            case Label() if shown.get(mark.cell, ("", ""))[0] not in _STONES.values():
                shown[mark.cell] = mark.letter or mark.text[:4], style
    return shown


def _owners_to_mark(board: Board) -> dict[Cell, Colour]:
    """The owner of each cell's piece, whose colour may be only a ring beneath it. A player's own mat needs none."""
    tokens = [mark for mark in board.marks if isinstance(mark, Token)]
    owners = {token.cell: token.colour for token in tokens if isinstance(token.colour, Seat)}
    is_a_mat = board.title and not board.column_labels and len(set(owners.values())) == 1
    return {} if is_a_mat else dict(owners)


def _stone(colour: Colour) -> str:
    return _STONES[colour] if isinstance(colour, Seat) else ""


def _shared_signs(boards: Iterable[Board]) -> set[str]:
    """The signs that tokens of several colours would share."""
    looks = {
        (_sign(mark, mark.colour), mark.colour) for board in boards for mark in board.marks if isinstance(mark, Token)
    }
    return {sign for sign, colours in Counter(sign for sign, _ in looks).items() if colours > 1}


def _piece(token: Token, alike: Collection[str] = (), owner: Colour | None = None) -> str:
    sign = _sign(token, owner)
    if _sign(token, token.colour) not in alike or isinstance(token.colour, Seat):
        return sign
    return _COLOUR_LETTERS.get(token.colour, token.colour[0]) + sign


def _sign(token: Token, owner: Colour | None) -> str:
    if name := token.letter or (token.text or token.note)[:3]:
        return name + (_OWNER_MARKS.get(owner, "") if owner else "")
    return _stone(token.colour) or _SHAPES.get(token.shape, "@")


def _items(items: Iterable[Item]) -> str:
    """What a player holds."""
    held = [words for item in items if not item.spent and (words := _item(item))]
    return (" · " if any(" " in words for words in held) else " ").join(held)


def _item(item: Item) -> str:
    if isinstance(item.picture, Token) and not item.text:
        return _piece(item.picture)
    return item.text


def _key_line(item: Item, alike: Collection[str]) -> str:
    if not isinstance(item.picture, Token) or item.picture.letter == item.text:
        return _item(item)
    return f"{_piece(item.picture, alike, item.picture.colour)} {item.text}".rstrip()


def _player(frame: Frame, scene: Scene, seat: Seat) -> Text:
    panel = scene.panels[seat]
    facts = [seat.name, panel.role, f"score {scene.scores[seat]}" if scene.scores else ""]
    facts += [_items(panel.items), _holdings(panel.holdings, frame), *panel.lines]
    status = f"to {frame.awaited[seat]}" if frame.awaited[seat] else ""
    if frame.winner is seat:
        status = "winner"
    name = (f"{panel.letter or _STONES[seat]} {frame.names[seat]}", _STYLES[seat])
    return Text.assemble(
        name, "".join(f" · {fact}" for fact in facts if fact), (f"  <- {status}" if status else "", "bold")
    )
