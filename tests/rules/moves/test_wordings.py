"""Each game's own words: what is played, proposed (with a ?), chat, or refused (None)."""

from functools import cache

import pytest

from tests.rules.games.test_playthings import ORDER, dealt, started
from tests.support import Table

RED = (
    "flag a8, bomb b8, Cat a7, Fox b7, Hen c7, Doe d7, Owl e7, Yak f7, Eel g7, "
    "Jay h7, Gnu c8, Koi d8, Bee e8, Ram g8, Ant h8"
)
BLUE = (
    "Koi a1, Doe b1, Yak c1, Owl e1, Eel f1, flag g1, Fox h1, Ram a2, "
    "Ant b2, Gnu c2, Cat e2, bomb g2, Jay h2, Bee d2, Hen f2"
)
ROOKS = sorted(ORDER, key=lambda name: (name != "rook", name != "knight"))
LAVA = [
    {"name": "Lava", "quantity": 5, "cost": 0, "worth": 1, "pattern": "x\n@", "traits": ["flow"]},
    {"name": "Traveller", "quantity": 5, "cost": 0, "worth": 1, "pattern": "x\n@"},
]


def opened(game, *lines, **setup):
    return lambda: Table(game, setup, "example").play(*(lines or ["Ana: first"]))


def stratego(*lines):
    return opened("social-stratego", f"Ana: {RED}", f"Ben: {BLUE}", "Ana: d7 d5", "Ben: d2 d4", *lines)


def doors(*lines):
    return opened("doors-from-failure", "Ana: place", *lines, walls=["A2"])


POSITIONS = {
    "square": opened("square-up"),
    "hap": opened("hap-in-a-row", "Ana: second", "Ben: a1 RCW"),
    "roles": lambda: Table("line-control"),
    "geonim": opened("geonim"),
    "draft": opened("tetranim"),
    "tetranim": opened("tetranim", "Ana: first", "Ana: O", "Ben: L", "Ana: I", "Ben: J", "Ana: S", "Ben: Z"),
    "well": opened("cheese-hole"),
    "statue": opened("hierarchy-matters"),
    "menu": lambda: Table("victory-in-choice"),
    "poker": opened("indian-poker", "Ana: first", "Ana: raise 2"),
    "bid": opened("black-and-white-2"),
    "janggi": opened("twelve-janggi"),
    "three": opened("maths-matters", "Ana: solver"),
    "sum": opened("maths-matters", "Ana: solver", "Ana: 5 9 17", "Ben: 36"),
    "placer": doors(),
    "mover": doors("Ana: X a6 lock"),
    "route": doors("Ana: X a6 lock", "Ben: right", "Ben: Y a6 lock", "Ana: right", "Ben: challenge"),
    "army": lambda: Table("social-stratego"),
    "march": stratego(),
    "category": stratego("Ana: d5 d4"),
    "trade": lambda: Table("playthings-final", {"items": {"dmo": ["starter", "trade"]}}),
    "redraw": dealt,
    "rooks": lambda: dealt(stack={"dmo": ROOKS}),
    "rooks' turn": lambda: started(stack={"dmo": ROOKS}),
    "turn": lambda: started({"b2": "pawn", "h2": "pawn", "d4": "rook", "c6": "banner"}, {"f4": "knight"}),
    "lava": lambda: started(deck=LAVA, stack={"dmo": ["Lava"] * 5 + ["Traveller"] * 5}),
}

FATES = {
    "square": {
        "c3, claim": "C3 square",
        "c3 declare": "C3 square",
        "1. c3\n2. square a1 a3 c1 c3": "C3 square A1 A3 C1 C3",
        "c3 makes a square": "C3 square?",
        "c3, no square.": "C3?",
        "c3 which makes a square": "C3 square?",
        "b2 setting up a square": "B2?",
        "top right corner": "E1?",
        "not the middle": None,
        "square a1, a3, c1, c3 and c4": None,
    },
    "hap": {
        "red circle grey on c3": "C3 RCG",
        "c3 BSB claim a1 b2 d4": "C3 BSB hap A1 B2 D4",
        "hap a1 b2 d4 and c3 BSB": "C3 BSB hap A1 B2 D4",
        "c3 BSB, no hap": "C3 BSB?",
    },
    "roles": {"I'll place": "placer?", "I place, then block": None},
    "geonim": {
        "hexagon 11-13, 21-23": "hexagon 11 12 13 21 22 23?",
        "place 1 at 2": "diamond 1 2?",
        "9:10\n8": "triangle 8",
        "hex around 12": None,
    },
    "draft": {
        "_I pick T_": "T",
        "I pick I": "I",
        "[I]": "I",
        "the long one": "I?",
        "this is taking so long": "chat",
        "I agree": "chat",
    },
    "tetranim": {"n6 o6 n7 o7": "O N6 N7 O6 O7", "I from j1 down to j4": "I J1 J2 J3 J4?"},
    "well": {
        "O 1": "O 0 1?",
        "T 180 4-6": "T 180 4",
        "4 T180": "T 180 4?",
        "T piece upside down in column 4": "T 180 4?",
        "line piece vertical, column 10": "I 90 10?",
        "T 1": None,
        "T 45 4": None,
        "T flat 4": None,
        "I vertical 11": None,
    },
    "statue": {"rat @ b1": "B1 rat", "crow under b1": None},
    "menu": {"4 Line Control": "line-control", "4 squava": None, "ill take the L": "line-control?", "ha": "chat"},
    "poker": {
        "nah im out": "fold?",
        "see your 2 and raise you 4": "raise 4?",
        "raise 5 thanks all": "raise 5?",
        "raise to 5": None,
    },
    "bid": {"I bid 30": "30", "gimme 30": "30?", "all but 5": "94?"},
    "janggi": {"K to a3": "B4 A3?", "man to b1 lol": None},
    "three": {"7. 12. 30.": "7 12 30", "my numbers are 30, 7 and 12": "7 12 30", "7/12/30": "7 12 30?", "7 12": None},
    "sum": {
        "my answer is 17 multiplied by 9, thanks!": "17 × 9",
        "17 add 9 is 26": "17 + 9?",
        "17+9+5, 5 off": "17 + 9 + 5?",
        "ok 17+9": "17 + 9?",
        "17+9 squared": None,
        "17+9 then x5": None,
        "9 divided into 17": None,
    },
    "placer": {
        "Board: X\nCoords: A6\nType: Lock": "X A6 lock",
        "lock on his board at a6": "X A6 lock?",
        "open door on my side, g2": "Y G2 open?",
        "x a6 lock right there": "X A6 lock?",
        "lock a6 on my board X": None,
        "lock a6": None,
    },
    "mover": {
        "➡️": "right",
        "I'll move X one room to the right.": "right",
        "go right": "right?",
        "up :arrow_up:": "up?",
        "heading north": "up?",
        "im X right": "chat",
        "up ➡️": None,
        "up twice": None,
        "up 2": None,
    },
    "route": {
        "down, 2 left then north twice": "D L L U U",
        "2u1R, down ×2 left": "U U R D D L",
        "Up (x2), right": "U U R",
        "↑x2 →": "U U R",
        "no route": "none",
        "lul": "L U L?",
        "u up": "U U?",
        "down 1 left 2": "D L L?",
        "ok uurd": "U U R D?",
        "u u r and": "U U R?",
        "i give up": "none?",
        **dict.fromkeys(("up 3 right", "(up right) x2", "0u", "99u " * 6, "up up → down")),
    },
    "march": {
        "move the piece on a7 up two": "A7 A5",
        "cat forward 1": "A7 A6",
        "doe attacks d4": "D5 D4",
        "doe retreats one": "D5 D6?",
        "a7 up a space": "A7 A6?",
        "cat forwrd 2": "A7 A5?",
        "to a5 from a7": "A7 A5?",
        "attack d4": "D5 D4?",
        "doe attacks": "D5 D4?",
        "cat forward": None,
        "a7 up 3": None,
        "a7 to a4 lol": None,
    },
    "category": {
        "Doe attacks with out": "Outnumbered",
        "Minus 1": "Minus One?",
        "-1": "Minus One?",
        "alphabet": "Lphabet?",
    },
    "trade": {
        "trade in my goliath for a lava": "trade Goliath, Lava",
        **dict.fromkeys(
            (
                "lava instead of goliath",
                "add a lava, remove goliath",
                "turn goliath into lava",
                "I'll take a lava for my goliath",
            ),
            "trade Goliath, Lava?",
        ),
        "no trade": "pass?",
        "lava and goliath": None,
    },
    "redraw": {
        "I'll keep them all": "keep",
        "redraw nothing": "keep",
        "mulligan my whole hand": "redraw Pawn, Knight, Bishop, Rook, Banner",
        **dict.fromkeys(("no mulligan", "don't need to redraw", "happy with these"), "keep?"),
        **dict.fromkeys(("put the rook back", "get rid of the rook", "redraw rook, keep the rest"), "redraw Rook?"),
        "no, redraw all": "redraw Pawn, Knight, Bishop, Rook, Banner?",
        "redraw all but the rook and pawn": "redraw Knight, Bishop, Banner?",
        "keep rook, pawn and knight, redraw the rest": "redraw Bishop, Banner?",
        "replace pawn with rook": None,
        "keep pawn rook": None,
    },
    "rooks": {
        "redraw 2 rooks": "redraw Rook, Rook",
        "mulligan both rooks": "redraw Rook, Rook?",
        "redraw all but the rook": None,
    },
    "rooks' turn": {"knight c2 discarding both rooks": "summon Knight C2 pay Rook, Rook?"},
    "turn": {
        "use rook to summon pawn d1": "summon Pawn D1 pay Rook",
        "summon pawn d1 (cost: rook)": "summon Pawn D1 pay Rook",
        "b2 b4;": "B2 B4",
        "move my rook to d6": "D4 D6?",
        "play pawn d1": "summon Pawn D1?",
        "put my pawn down on d1": "summon Pawn D1?",
        "pawn d1 banner e1": "summon Pawn D1; summon Banner E1?",
        "discard rook for pawn on d1": "summon Pawn D1 pay Rook?",
        "rook takes the knight, h2 pawn forward two": "D4 F4; H2 H4?",
        "push the b pawn one": "B2 B3?",
        "score with the banner": "C6 C7 score?",
        "c6 c7 and cash it in": "C6 C7 score?",
        "to b4 from b2": "B2 B4?",
        "b2 b4 h2 h4": "B2 B4; H2 H4?",
        "b2 b4; ok": "B2 B4?",
        "b2 b4, h2 h4 no wait h2 h3": "B2 B4; H2 H3?",
        "nothing this turn": "pass?",
        **dict.fromkeys(
            ("pawn forward one", "summon pawn a1, b1, c1", "b2 b6", "b4 b2 lol", "rook to d6 and pawn to b6")
        ),
    },
    "lava": {
        "summon lava on c1 and c2": "summon Lava C1 C2",
        "lava c1 c2": "summon Lava C1 C2?",
        "lava on c1 and c2": "summon Lava C1 C2?",
    },
}


@cache
def table_at(position):
    return POSITIONS[position]()


@pytest.mark.parametrize(("position", "text"), [(position, text) for position in FATES for text in FATES[position]])
def test_what_becomes_of_it(position, text):
    assert table_at(position).fate(text) == FATES[position][text]


@pytest.mark.parametrize("text", [f"ok so {RED} gl", RED.replace("Owl", "Owll"), f"{RED}...", f"{RED} and"])
def test_an_army_with_a_slip_or_a_remark_is_proposed(text):
    assert table_at("army").fate(text) == f"{table_at('army').fate(RED)}?"
