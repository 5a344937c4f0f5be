"""Non-interference: two matches that differ only in a secret look the same to everyone who may not know it."""

import re
from dataclasses import replace
from functools import cache
from itertools import chain
from pathlib import Path
from random import Random

import pytest

from docs import example_season
from host.exports.account import Account
from host.exports.job import FORMATS
from host.posts import pictures
from host.session.commands.dispatch import decide
from host.settings import Settings
from host.setups import themes
from host.setups.looks import look_of
from matches.examples import PLAYERS, example
from matches.record.entries import Stamp, events_of
from matches.store.archive import Archive
from matches.store.match import Match, opening_fields
from matches.views.disclosure import Disclosure
from render.layout import picture
from rules import catalogue
from rules.events import Event, heard
from rules.parts.sealed import Slots
from rules.random_play import random_move
from rules.seats import DMO, EC, View
from tests.support import Table, session_for

REFUSED = ("not a1 or b2", "z99", "Ben: a8 a7")
RECEIPT = re.compile("Receipt [0-9a-f]{20}")


class Twins:
    """Each line goes to both matches, and what the watchers are given is compared at once."""

    def __init__(self, dmhost, archives, game, watchers, setups=({}, {}), seeds=("same", "same"), same_pictures=True):
        self.dmhost, self.watchers, self.same_pictures = dmhost, watchers, same_pictures
        self.sessions = [session_for(Match(archive, "m"), Settings(), now=lambda: 10**9) for archive in archives]
        fields = (opening_fields(game, PLAYERS, setup, seed) for setup, seed in zip(setups, seeds, strict=True))
        self._same([[session.open(each)] for session, each in zip(self.sessions, fields, strict=True)])

    @property
    def games(self):
        return [session.timeline.now.game for session in self.sessions]

    def enter(self, *lines):
        """One line for both, or a line or a list of lines for each."""
        each = [[line] if isinstance(line, str) else line for line in (lines * 2)[:2]]
        answers = [[session.answer(line) for line in own] for session, own in zip(self.sessions, each, strict=True)]
        for line, answer in zip(chain(*each), chain(*answers), strict=True):
            assert (answer.refusal is not None) == line.endswith(REFUSED), (line, answer.refusal)
        self._same(answers)

    def reveal_and_undo(self, line):
        """The secret comes out, and is taken back before anything is posted."""
        assert all(session.answer(line).refusal is None for session in self.sessions)
        self.enter("/undo")

    def require_same_files(self):
        first, second = ([self._files(session, view) for view in self.watchers] for session in self.sessions)
        assert first == second
        one, two = (
            [session.timeline.now.setup, *(e.get("seed") or e.get("line") for e in session.timeline.entries)]
            for session in self.sessions
        )
        assert one != two, "The twins hold no secret that differs."

    def _same(self, answers):
        first, second = (
            [self._given(d, own, view) for view in self.watchers] for d, own in zip(self.sessions, answers, strict=True)
        )
        assert first == second

    def _given(self, session, answers, view):
        game, timeline = session.timeline.now.game, session.timeline
        posts = [answer.posts[view] for answer in answers if view in answer.posts]
        waiting = [(i.kind, RECEIPT.sub("", i.content)) for i in session.outbox.waiting() if i.audience is view]
        seen = [
            posts,
            waiting,
            game.observe(view).scores,
            game.observe(view).hands,
            dict(game.observe(view).cells),
            dict(game.observe(view).counters),
            dict(game.waiting()),
        ]
        if self.same_pictures:
            seen.append(
                pictures.png_of(pictures.bare_frame(timeline, timeline.now.position, view), look_of(session.match))
            )
            if view.seat in game.waiting():
                seen.append(session.answer(f"/moves {view.value}").moves)
        return seen

    def _files(self, session, view):
        archive = session.match.archive.folder
        where, out = ("--as", view.value, "--archive", archive), Path(f"{archive}-{view.value}")
        printed = [self.dmhost("replay", "m", *where).out]
        if self.same_pictures:
            printed.append(self.dmhost("show", "m", *where).out)
        for form in FORMATS.keys() - {"proof"}:
            if self.same_pictures or form != "gif":
                pictured = ["--no-images"] * (not self.same_pictures)
                self.dmhost("export", "m", "-o", out / f"m.{form}", *where, *pictured)
        folder = session.match.folder / (f"private/{view.value}" if view.seat else "public")
        return printed, sorted(p.name for p in folder.glob("*")), {p.name: p.read_bytes() for p in out.iterdir()}


@pytest.fixture(scope="module")
def theme_with_faces(tmp_path_factory):
    """Every piece that can be hidden has art of its own."""
    named = (
        *PLAYERS,
        *Table("social-stratego").game.cast.army,
        *Table("playthings").game.game.deck.kinds,
        "Spy",
        "Mole",
    )
    path = example_season.write_theme(tmp_path_factory.mktemp("theme"), named)
    return path, themes.read_theme(str(path))


@pytest.fixture
def twins(dmhost, tmp_path, monkeypatch, theme_with_faces):
    monkeypatch.setattr(Stamp, "of", lambda host, now: Stamp("2026-01-01T20:00:00Z", host))
    # Reading the theme's photographs and drawing its sprites takes longer than these tests, so they share one Look.
    theme, look = theme_with_faces
    monkeypatch.setattr(themes, "read_theme", lambda *given: look)
    monkeypatch.setattr("host.setups.looks._kept_theme", lambda *given: look)
    # Equal frames are painted once, which saves time and hides nothing: a frame is all that a painter is given.
    monkeypatch.setattr(picture, "paint", cache(picture.paint))
    monkeypatch.setattr(pictures, "png_of", cache(pictures.png_of))
    with Archive(tmp_path / "one") as one, Archive(tmp_path / "two") as two:
        for archive in (one, two):
            Settings().changed("theme", str(theme), archive.folder)
        yield lambda *given, **options: Twins(dmhost, (one, two), *given, **options)


def is_secret(verdict, seat):
    return any(event.to is seat.view for event in verdict.events) and not any(event.reveals for event in verdict.events)


def differ_in_a_sealed_move(twins, game, seat, seed, *lines):
    """Random play, in which one player seals different moves, and in one match also slips and changes their mind."""
    random, pair = Random(seed), twins(game, [View.PUBLIC, seat.other.view])
    for line in lines:
        pair.enter(line)
    while True:
        position = pair.games[0]
        mover = seat if seat in position.waiting() else next(iter(position.waiting()))
        own = list(dict.fromkeys(f"{mover.value}: {random_move(position, mover, random)}" for _ in range(12)))
        if (
            mover is seat
            and len(own) > 1
            and all(is_secret(decide(pair.sessions[0].timeline, x), seat) for x in own[:2])
        ):
            break
        pair.enter(own[0])
    pair.enter([own[0]], [f"{seat.value}: not a1 or b2", own[-1], own[0], "/undo", own[1], "/note a remark"])
    pair.enter(f"{seat.other.value}: z99")
    pair.reveal_and_undo(f"{seat.other.value}: {random_move(pair.games[0], seat.other, random)}")
    pair.require_same_files()


@pytest.mark.parametrize(("seat", "seed"), [(DMO, 1), (EC, 2)])
@pytest.mark.parametrize("game", ["line-control", "doors-from-failure", "social-stratego", "playthings"])
def test_a_sealed_move_and_the_lines_before_it(twins, game, seat, seed):
    differ_in_a_sealed_move(twins, game, seat, seed)


def test_a_sealed_move_inside_a_series(twins):
    differ_in_a_sealed_move(twins, "victory-in-choice", EC, 3, "Ana: line control")


def test_a_miss_and_a_private_fix_look_like_any_sealed_move(twins):
    pair = twins("line-control", [View.PUBLIC, View.DMO])
    pair.enter("Ana: placer")
    pair.enter(["/timeout Ben"], ["Ben (80s): c4", "/fix 2 Ben: d5 -- misread"])
    pair.require_same_files()


@pytest.mark.parametrize(
    "game", [game for game in catalogue.shipped_ids() if not catalogue.game_class(game).host_judges]
)
def test_refused_lines_and_notes_leave_no_trace_in_any_game(twins, game):
    shipped = example(game)
    pair = twins(game, [View.PUBLIC, View.EC], [shipped.setup] * 2, [shipped.seed] * 2)
    for line in shipped.lines[:3]:
        pair.enter([line], ["Ana: not a1 or b2", line, "/note a remark"])
    pair.enter("/undo")
    assert pair.dmhost("replay", "m", "--archive", "one").out == pair.dmhost("replay", "m", "--archive", "two").out


def test_an_arrangement_through_moves_and_other_pieces_battles(twins):
    first, *rest = example("social-stratego").lines[:10]
    pair = twins("social-stratego", [View.PUBLIC, View.EC])
    pair.enter(first, first.replace("flag a8", "flag c8").replace("Gnu c8", "Gnu a8"))
    for line in (*rest, "Ben: a8 a7", "/undo"):
        pair.enter(line)
    pair.require_same_files()


@pytest.mark.parametrize("game", ["playthings", "playthings-final"])
def test_the_order_of_a_deck_even_from_spectators(twins, game):
    cards = [card["name"] for card in Table(game).timeline.now.setup["deck"] for _ in range(card["quantity"])]
    setups = [{"stack": {"dmo": order, "ec": order}} for order in (cards, cards[:10] + cards[:9:-1])]
    pair, random = twins(game, [View.PUBLIC, View.DMO, View.EC], setups), Random(1)
    assert setups[0] != setups[1]
    while len(pair.games[0].cells(View.PUBLIC)) < 1:
        seat = next(iter(pair.games[0].waiting()))
        keeps = "keep" in map(str, pair.games[0].moves(seat))
        pair.enter(f"{seat.value}: {'keep' if keeps else random_move(pair.games[0], seat, random)}")
    pair.enter("/undo")
    pair.require_same_files()
    assert pair.games[0].scene(View.SPECTATOR) == pair.games[1].scene(View.SPECTATOR)


def test_the_solvers_three_in_all_but_the_grids_picture(twins):
    pair = twins("maths-matters", [View.PUBLIC, View.EC], same_pictures=False)
    pair.enter("Ana: solver")
    pair.enter("Ana: 1 2 3", "Ana: 4 5 6")
    pair.reveal_and_undo("Ben: 30")
    pair.require_same_files()


def test_a_board_of_a_series_before_its_game_is_named(twins):
    setups = [{"squava": {"board": board}} for board in ("#....\n.....", "....#\n.....")]
    pair = twins("victory-in-choice", [View.PUBLIC, View.DMO], setups)
    pair.reveal_and_undo("Ana: squava")
    pair.enter("Ana: square up")
    pair.require_same_files()


def test_hidden_labels_and_private_draws_at_a_freeform_table(twins):
    pair = twins("freeform", [View.PUBLIC, View.EC], [{"board": "3x3"}] * 2, ("one", "two"))
    pair.enter("/put a1 Ana Spy hidden; /put c3 gold hidden", "/put a1 Ana Field Marshal hidden; /put c3 trap hidden")
    for line in ("/roll 3d6 for Ana", "/shuffle red, green, blue for host", "/move a1 a2", "Ana: your turn"):
        pair.enter(line)
    pair.reveal_and_undo("/reveal a2")
    pair.require_same_files()


def test_overrulings_of_face_down_pieces(twins):
    first, *rest = example("social-stratego").lines[:4]
    pair = twins("social-stratego", [View.PUBLIC, View.EC])
    pair.enter(first, first.replace("flag a8", "flag c8").replace("Gnu c8", "Gnu a8"))
    for line in (*rest, "/move a8 a5 -- it was misplaced", "/turn Ben", "/undo"):
        pair.enter(line)
    pair.enter("/put b5 Ana bomb -- her bomb is back", "/put b5 Ana Gnu -- her Gnu is back")
    pair.enter("/clear b5")
    pair.require_same_files()


@pytest.mark.parametrize(
    ("game", "watcher", "opening", "one", "two"),
    [
        ("black-and-white", View.EC, "first", "/add Ana hand 2", "/add Ana hand 4 -- she never played the 4"),
        ("black-and-white-2", View.EC, "first", "/add Ana points -1", "/set Ana points 90"),
        ("indian-poker", View.DMO, "first", "/take 3 Ana hand; /add Ana hand 9", "/take 3 Ana hand; /add Ana hand 1"),
        ("indian-poker", View.DMO, "first", "/take 5 deck; /add deck 9", "/take 6 deck; /add deck 1"),
    ],
)
def test_overrulings_of_hidden_cards_and_counters(twins, game, watcher, opening, one, two):
    pair = twins(game, [View.PUBLIC, watcher], [{"deck": [3, 4, 5, 6]} if game == "indian-poker" else {}] * 2)
    pair.enter(f"Ana: {opening}")
    pair.enter(one, two)
    pair.require_same_files()


@pytest.mark.parametrize(
    ("game", "role", "moves", "overruling"),
    [
        ("line-control", "placer", ("a1 b2 c3", "e5 f6 g7"), "/put a1 Ben"),
        ("doors-from-failure", "place", ("x a2 lock", "y a4 lock"), "/put x a2 wall"),
    ],
)
def test_an_overruling_tells_nothing_of_a_sealed_move(twins, game, role, moves, overruling):
    pair = twins(game, [View.PUBLIC, View.EC], [{"walls": []} if "doors" in game else {}] * 2)
    pair.enter(f"Ana: {role}")
    pair.enter(*(f"Ana: {move}" for move in moves))
    pair.enter(overruling)
    pair.enter("/turn Ben")
    pair.require_same_files()


def leak_in_a_post(monkeypatch):
    def fill(self, seat, move, real=Slots.fill):
        slots, events = real(self, seat, move)
        return slots, [*events, Event(f"It is {len(str(move))} long, and begins {str(move)[:2]}.", "sealed")]

    monkeypatch.setattr(Slots, "fill", fill)


def leak_in_a_picture(monkeypatch):
    game = catalogue.game_class("line-control")
    real = game.scene
    monkeypatch.setattr(game, "scene", lambda self, view: replace(real(self, view), notes=(str(self.slots.moves.dmo),)))


def leak_through_a_counter(monkeypatch):
    monkeypatch.setattr("host.exports.account.Account.about", property(lambda self: str(len(self.timeline.entries))))


def leak_through_the_undo_history(monkeypatch):
    monkeypatch.setattr(Disclosure, "first_ruling", lambda self, number: events_of(self.timeline.entries[number]))


@pytest.mark.parametrize(
    "leak", [leak_in_a_post, leak_in_a_picture, leak_through_a_counter, leak_through_the_undo_history]
)
def test_a_leak_that_is_put_in_on_purpose_is_caught(twins, monkeypatch, leak):
    leak(monkeypatch)
    with pytest.raises(AssertionError):
        differ_in_a_sealed_move(twins, "line-control", DMO, 1)


@pytest.mark.parametrize("seed", range(12))
def test_through_any_corrections_the_room_gets_every_open_move_and_no_sealed_one(new_session, seed):
    session, random, posted = new_session("freeform", setup={"turns": "simultaneous"}), Random(seed), set()

    def moves_in(things):
        return set(re.findall(r"move\d+", repr(things)))

    for number in range(40):
        entry, move = random.randrange(len(session.timeline.entries)), f"{random.choice(['Ana', 'Ben'])}: move{number}"
        corrections = ["/undo", f"/fix {entry} {move}", f"/fix {entry} drop", f"/fix after {entry} {move}"]
        line = random.choice([move] * 5 + corrections + ["/copy", "/posted", f"/explain {entry} public"])
        waiting = [item for item in session.outbox.waiting() if item.audience is View.PUBLIC]
        session.answer(line)
        now = [item for item in session.outbox.waiting() if item.audience is View.PUBLIC]
        posted |= moves_in([item for item in waiting if item not in now]) if line in ("/copy", "/posted") else set()
        is_open = moves_in([heard(p.events, View.PUBLIC) for p in session.timeline.now.position.backwards()])
        assert moves_in(now) - posted <= is_open <= posted | moves_in(now), line
        assert moves_in(Account("m", session.timeline, View.PUBLIC).data()) - posted == is_open - posted, line
