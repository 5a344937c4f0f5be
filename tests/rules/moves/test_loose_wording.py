"""Playthings, Stratego and Doors, in the words that players use."""

import pytest

from host.session.commands.dispatch import decide
from rules.scene import Sheet
from rules.seats import DMO, View
from tests.rules.games.test_playthings import dealt, started
from tests.support import Table

RED = "flag a8, bomb b8, Cat a7, Fox b7, Hen c7, Doe d7, Owl e7, Yak f7, Eel g7, Jay h7, Gnu c8, Koi d8, Bee e8"
BLUE = "Koi a1, Doe b1, Yak c1, Owl e1, Eel f1, flag g1, Fox h1, Ram a2, Ant b2, Gnu c2, Cat e2, bomb g2, Jay h2"
LAVA = [
    {"name": "Lava", "quantity": 5, "cost": 0, "worth": 1, "pattern": "x\n@", "traits": ["flow"]},
    {"name": "Traveller", "quantity": 5, "cost": 0, "worth": 1, "pattern": "x\n@"},
]


def fate(table, text, name="Ana"):
    """The move if it is accepted, the move and a question mark if it is proposed, and otherwise None."""
    fields = decide(table.timeline, f"{name}: {text}").fields
    return fields.get("move") or (f"{fields['proposal']}?" if "proposal" in fields else None)


def skirmish():
    return started({"b2": "pawn", "h2": "pawn", "d4": "rook", "c6": "banner"}, {"f4": "knight"})


def final(**items):
    return Table("playthings-final", {"items": items})


def stratego(hidden="Bee d2, Hen f2"):
    table = Table("social-stratego").play(f"Ana: {RED}, Ram g8, Ant h8", f"Ben: {BLUE}, {hidden}")
    return table.play("Ana: d7 d5", "Ben: d2 d4")


def doors():
    return Table("doors-from-failure", {"walls": ["A2"]}).play("Ana: place")


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("move my rook to d6", "D4 D6?"),
        ("play pawn d1", "summon Pawn D1?"),
        ("pawn d1 banner e1", "summon Pawn D1; summon Banner E1?"),
        ("discard rook for pawn on d1", "summon Pawn D1 pay Rook?"),
        ("rook takes the knight, h2 pawn forward two", "D4 F4; H2 H4?"),
        ("push the b pawn one", "B2 B3?"),
        ("score with the banner", "C6 C7 score?"),
        ("c6 c7 and cash it in", "C6 C7 score"),
        ("d4 eats f4", "D4 F4 takes a piece"),
        ("summon pawn d 1", "summon Pawn D1"),
        ("use rook to summon pawn d1", "summon Pawn D1 pay Rook"),
        ("summon pawn d1 (cost: rook)", "summon Pawn D1 pay Rook"),
        ("b2 up to b4", "B2 B4"),
        ("put my pawn down on d1", "summon Pawn D1?"),
        ("nothing this turn", "pass?"),
        ("pawn forward one", None),
        ("pawns on a1 and b1", None),
        ("pawn on b2 and b3", "Pawn B2 B3?"),
        ("b2 b6", None),
        ("rook to d6 and pawn to b6", None),
    ],
)
def test_a_playthings_turn(text, expected):
    assert fate(skirmish(), text) == expected


@pytest.mark.parametrize("text", ["lava c1 c2", "lava on c1 and c2"])
def test_a_summon_on_two_cells_without_its_verb_is_no_illegal_move(text):
    order = ["Lava"] * 5 + ["Traveller"] * 5
    assert fate(started(deck=LAVA, stack={"dmo": order}), text) == "summon Lava C1 C2?"


@pytest.mark.parametrize("text", ["discard rook for pawn d9", "b2 b4 discarding rook, x", "summon pawn d1 scoring"])
def test_a_refusal_quotes_only_what_was_written(text):
    refusal = skirmish().refused(f"Ana: {text}")
    assert not [word for word in ("pay", "takes", "score") if f"read “{word}”" in refusal]


@pytest.mark.parametrize(("text", "kind"), [("b2 b6", "illegal"), ("b2 b6; rook zigzags", "unreadable")])
def test_only_a_turn_that_is_all_read_is_asked_to_pay(text, kind):
    refusal = decide(skirmish().timeline, f"Ana: {text}").refusal
    assert (refusal.kind, bool(refusal.question)) == (kind, kind == "illegal")


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("no mulligan", "keep"),
        ("don't need to redraw", "keep"),
        ("put the rook back", "redraw Rook"),
        ("mulligan my whole hand", "redraw Pawn, Knight, Bishop, Rook, Banner"),
        ("happy with these", "keep?"),
        ("get rid of the rook", "redraw Rook"),
        ("redraw all but the rook and pawn", "redraw Knight, Bishop, Banner"),
        ("keep rook, pawn and knight, redraw the rest", "redraw Bishop, Banner"),
    ],
)
def test_a_redraw(text, expected):
    assert fate(dealt(), text) == expected


@pytest.mark.parametrize("text", ["lava instead of goliath", "add a lava, remove goliath", "turn goliath into lava"])
def test_a_trade_either_way_round(text):
    assert fate(final(dmo=["starter", "trade"]), text) == "trade Goliath, Lava?"


def test_the_order_may_be_chosen_loosely():
    assert fate(final(dmo=["starter"]), "i wanna start") == "first"


def test_each_card_has_its_words_and_its_picture():
    game = Table("playthings").game
    assert game.observe(View.PUBLIC).glossary["King"].text == (
        "Cost 3, worth 2, quantity 1; moving it costs nothing. It moves or captures 1 in any direction."
    )
    assert (
        game.observe(View.PUBLIC)
        .glossary["Pawn"]
        .text.endswith("It moves up to 2 forward; it captures 1 diagonally forward.")
    )
    sheet = game.observe(View.PUBLIC).glossary["Jester"].sheet
    assert isinstance(sheet, Sheet) and sheet.title == "Jester" and len(sheet.boards) == 1
    assert (
        "Lava" not in game.observe(View.PUBLIC).glossary
        and len(final().game.observe(View.PUBLIC).glossary["SeeSaw"].sheet.boards) == 2
    )


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("move the piece on a7 up two", "A7 A5"),
        ("doe retreats one", "D5 D6"),
        ("a7 up a space", "A7 A6"),
        ("cat forward 1", "A7 A6"),
        ("doe one to the right", "D5 E5"),
        ("cat forwrd 2", "A7 A5?"),
        ("attack d4", "D5 D4?"),
        ("doe attacks", "D5 D4?"),
        ("cat forward", None),
        ("a7 up 3", None),
    ],
)
def test_a_stratego_move(text, expected):
    assert fate(stratego(), text) == expected


def test_counting_a_piece_is_no_move():
    assert fate(stratego().play("Ana: a7 a6", "Ben: a2 a3").play("Ana: b7 b5", "Ben: a3 a2"), "one fox left") != "B5 A5"


@pytest.mark.parametrize("text", ["doe attacks bee", "attack the bee", "attack hen on d4"])
def test_a_guess_at_a_hidden_piece_is_not_answered(text):
    tables = [stratego(hidden) for hidden in ("Bee d2, Hen f2", "Hen d2, Bee f2")]
    one, other = (decide(table.timeline, f"Ana: {text}").fields for table in tables)
    assert one == other


@pytest.mark.parametrize(
    ("text", "expected"), [("Minus 1", "Minus One"), ("-1", "Minus One?"), ("alphabet", "Lphabet?")]
)
def test_a_category(text, expected):
    assert fate(stratego().play("Ana: d5 d4"), text) == expected


@pytest.mark.parametrize(("front", "back"), [("front row", "back row"), ("row 7 left to right", "row 8")])
def test_rows_may_be_labelled_in_words(front, back):
    text = f"{back}: Eel bomb flag Gnu Jay Koi Ram empty\n{front}: Owl Cat Fox Bee Ant Yak Hen Doe"
    assert str(Table("social-stratego").game.in_play.read(DMO, text)).startswith("Owl A7, Cat B7")


@pytest.mark.parametrize(
    ("name", "text", "expected"),
    [
        ("Ana", "lock on his board at a6", "X A6 lock?"),
        ("Ana", "open door on my side, g2", "Y G2 open?"),
        ("Ana", "lock a6", None),
        ("Ben", "heading north", "up"),
        ("Ben", "up twice", None),
        ("Ben", "up 2", None),
    ],
)
def test_a_round_of_doors(name, text, expected):
    assert fate(doors(), text, name) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("down, 2 left then north twice", "D L L U U"),
        ("down 1 left 2", "D L L?"),
        ("up 3 right", None),
        ("i give up", "none?"),
    ],
)
def test_a_route(text, expected):
    table = doors().play("Ana: X a6 lock", "Ben: right", "Ben: Y a6 lock", "Ana: right", "Ben: challenge")
    assert fate(table, text) == expected
