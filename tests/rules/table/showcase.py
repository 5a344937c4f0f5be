"""Tables like those that real games show, each hard on the picture in its own way."""

from dataclasses import replace

from rules.cells import Cell, Grid, Hexes
from rules.frame import Frame
from rules.seats import DMO, EC, SEATS, Pair, View
from rules.table.layout import Place, Spot, TableBoard
from rules.table.picture.scene import table_scene
from rules.table.state import LastMove, Paint, Table, TablePiece
from rules.table.visible import VisibleTable

CARDS = [rank + suit for rank in ["2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A"] for suit in "CDHS"]
RANKS = [
    "Field Marshal",
    "General",
    "Colonel",
    "Major",
    "Captain",
    "Lieutenant",
    "Sergeant",
    "Miner",
    "Scout",
    "Spy",
    "Bomb",
    "Flag",
]
SPELLS = ["Fireball", "Wall of Stone", "Heal", "Counterspell", "The Last Stand of the Old Guard", "Rat", "Time Walk"]
CAPTION = f"{DMO} plays C3. {EC} loses a piece, and has 4 left."


def each(table, name, value, seen_by="public"):
    for seat in SEATS:
        table = table.with_value(Place(name, seat), value, seen_by)
    return table


def stones(grid, every=2):
    return {cell: TablePiece(SEATS[number % 2]) for number, cell in enumerate(list(grid)[::every])}


def five_boards(side):
    table = each(Table(), "stones", 12)
    for name in ("North", "East", "South", "West", "The centre board"):
        table = table.with_board(name, TableBoard(Grid(side, side)), stones(Grid(side, side), 3))
    return table


def army(side):
    cells = list(Grid(side, side))
    pieces = {
        cell: TablePiece(seat, RANKS[number % 12], hidden=number % 5 > 0)
        for seat, own in ((DMO, cells[: 2 * side]), (EC, cells[-2 * side :]))
        for number, cell in enumerate(own)
    }
    pieces[Cell(2, 2)] = pieces.pop(Cell(0, 1))
    table = Table().with_board("", TableBoard(Grid(side, side)), pieces, {Cell(3, 2): Paint("cyan")})
    return replace(table, last_moves=(LastMove(Spot("", Cell(0, 1)), Spot("", Cell(2, 2))),))


def poker():
    table = each(Table(), "chips", 120).with_value(Place("pot"), 14).with_value(Place("deck"), CARDS[:43], "host")
    table = table.with_value(Place("hand", DMO), ["10H", "QS"], "owner")
    table = table.with_value(Place("hand", EC), ["AC", "2D"], "owner")
    return table.with_value(Place("cards"), ["KD", "10C", "7H", "JS", "AH"])


def hands_of_twenty(table):
    table = table.with_value(Place("hand", DMO), CARDS[30:50], "owner").with_value(Place("discard"), CARDS[:3])
    return table.with_value(Place("hand", EC), list(map(str, range(1, 21))))


def arrows():
    names = [*"↑↗→↘↓↙←↖", "up", "⬅️", "South"]
    pieces = {cell: TablePiece((*SEATS, None)[n % 3], names[n]) for n, cell in enumerate(list(Grid(6, 6))[:22:2])}
    table = Table().with_board("", TableBoard(Grid(6, 6)), pieces, {Cell(1, 4): Paint("", "→")})
    return replace(table, last_moves=(LastMove(Spot("", Cell(5, 5)), Spot("", Cell(2, 2))),))


def looks(grid):
    shapes, colours = (
        ["disc", "square", "diamond", "triangle", "hexagon", "star", "cross"],
        ["red", "green", "blue", "gold", "black"],
    )
    pieces = [TablePiece(None, "Gem", colour=colours[n % 5], shape=shape) for n, shape in enumerate(shapes)]
    pieces += [TablePiece(SEATS[n % 2], "7", shape=shape) for n, shape in enumerate(shapes)]
    pieces += [TablePiece(DMO, "Knight", note="3 HP"), TablePiece(EC, note="stunned"), TablePiece(None, "QH")]
    pieces += [TablePiece(DMO, "Spy", True, colour="green", shape="star", note="2", shows_looks=True)]
    pieces += [
        TablePiece(DMO, "Mine", unseen=True),
        TablePiece(EC, colour="pink"),
        TablePiece(DMO, "K"),
        TablePiece(EC),
    ]
    cells = list(grid)
    paint = dict(
        zip(
            cells[20:],
            [Paint("gold", "12"), Paint("green"), Paint("black"), Paint("red", "Treasure room")],
            strict=False,
        )
    )
    return Table().with_board("", TableBoard(grid, title="The field"), dict(zip(cells, pieces, strict=False)), paint)


def fleets():
    table = each(Table(), "ships afloat", 4)
    for seat in SEATS:
        shots = {Cell(1, 1): Paint("red", "hit"), Cell(4, 5): Paint("blue")}
        table = table.with_board(f"{seat}'s shots", TableBoard(Grid(8, 8)), None, shots)
        own = TableBoard(Grid(8, 8), seen_by=seat.view)
        table = table.with_board(f"{seat}'s fleet", own, {Cell(col, 3): TablePiece(seat) for col in range(4)})
    return table


def many_counters(table):
    for number, name in enumerate(
        [
            "gold",
            "wood",
            "stone",
            "wheat",
            "sheep",
            "ore",
            "victory_points",
            "knights",
            "roads",
            "towns",
            "ships",
            "morale",
        ]
    ):
        table = each(table, name, number * 37 - 40, "owner" if number % 4 == 3 else "public")
    return table.with_value(Place("bank"), 1234567.5).with_value(Place("round"), 3)


def texts():
    table = each(Table(), "role", "Double agent", "owner").with_value(Place("leader"), f"{EC}")
    table = table.with_value(Place("motto", DMO), "Never bid what you could not bear to lose, and never lose it twice.")
    question = "Which of these five cities lies furthest north, and by how many degrees does it beat the runner-up?"
    return each(table, "lives", 3).with_value(Place("question"), question)


def board(side):
    return Table().with_board("", TableBoard(Grid(side, side)), stones(Grid(side, side), 3))


TABLES = {
    "five small boards": five_boards(3),
    "five boards": five_boards(5),
    "army of 10x10": army(10),
    "army of 6x6": army(6),
    "poker": poker(),
    "hands of twenty": hands_of_twenty(Table()),
    "hands beside a board": hands_of_twenty(board(7)),
    "named cards": each(each(Table(), "mana", 5), "spells", SPELLS, "owner").with_value(Place("played"), []),
    "arrows": arrows(),
    "looks": looks(Grid(6, 5)),
    "looks on hexes": looks(Hexes.of(4)),
    "private boards": fleets(),
    "many counters": many_counters(Table()),
    "counters beside a board": many_counters(board(10)),
    "texts": texts(),
    "one counter": each(Table(), "chips", 30),
    "nothing": Table(),
    "unlike boards": board(8).with_board("Market", TableBoard(Grid(5, 1))).with_board("Hive", TableBoard(Hexes.of(2))),
}


def frame_of(table, view=View.PUBLIC, caption=CAPTION):
    scene = table_scene(VisibleTable.of(table, view))
    scene = replace(scene, title="Example Game", label="Round 3", scores=Pair(2, 11), caption=caption)
    band = "" if view is View.PUBLIC else f"ONLY FOR {view.seat or 'THE HOST'}"
    return Frame(scene, Pair("Ana", "Ben"), Pair("", "move"), band=band, footer="example · Round 3")
