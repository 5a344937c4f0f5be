"""Whatever a reader is given, it raises nothing but a refusal. `--hypothesis-profile long` tries far more."""

import json
import re
from contextlib import suppress
from functools import cache

import pytest
from hypothesis import given
from hypothesis import strategies as st

from host.exports.account import Account
from host.posts import pictures, texts
from host.posts.rule_texts import setup_template
from host.session import remarks
from host.session.commands.command_table import COMMANDS
from host.session.in_memory.rehearsal import Rehearsal
from host.session.lines.parse import checked_line
from host.setups import setup_files
from matches.examples import example
from matches.files import yaml_text
from matches.record.entries import header, receipt_for
from matches.record.record_file import entry_text, parse_record
from matches.replay.verify import replay_and_compare
from rules import catalogue
from rules.events import Refusal
from rules.seats import View
from tests.support import Table, continued, random_table

every_game = pytest.mark.parametrize("game", catalogue.shipped_ids())

ODD = [*"\n\t;:,.()[]{}*/+-=&|#!'\"\\²٣İß‹›😀\x00\ud800", "--", "0", "-1", "99", "9" * 40, "z26", "a0", "1e9", "null"]
values = st.recursive(
    st.none()
    | st.booleans()
    | st.integers()
    | st.floats()
    | st.text(".#^vxy*|- \n1a", max_size=40)
    | st.sampled_from(ODD[:-12]),
    lambda inner: (
        st.lists(inner, max_size=4) | st.dictionaries(st.sampled_from(["dmo", "ec", "a1", "name", "x", 1]), inner)
    ),
    max_leaves=8,
)


def mangled(text, words):
    """The text, with a few of its words dropped, repeated or replaced."""
    parts = re.findall(r"\w+|\W", text) or [""]
    edit = st.tuples(st.integers(0, len(parts) - 1), st.integers(0, 2), st.sampled_from(words) | st.text(max_size=3))

    def apply(edits):
        changed = list(parts)
        for at, times, word in edits:
            changed[at] = changed[at] * times + word
        return "".join(changed)

    return st.lists(edit, max_size=4).map(apply)


@cache
def played(game):
    shipped = example(game)
    return Rehearsal(game, shipped.setup, shipped.seed).play(*shipped.lines).timeline, random_table(game, 5).timeline


def shown_in_full(timeline):
    texts.posts_for(timeline, len(timeline.entries) - 1)
    list(timeline.now.game.observe(View.HOST).hints)
    for view in (View.PUBLIC, View.HOST):
        pictures.bare_frame(timeline, timeline.now.position, view)


@every_game
def test_console_lines(game):
    notation = catalogue.page(game).notation
    words = ["", " ", *ODD, *(f" {word} " for word in notation.split())]
    commands = [name for name, word in COMMANDS.items() if word.makes_entry] + list(Table(game).game.commands)
    openers = ["dmo: ", "ec: ", "dmo (200s): ", "/fix 1 dmo: ", "/fix setup ", *(f"{name} dmo " for name in commands)]

    @given(st.sampled_from(played(game)), st.data())
    def check(whole, data):
        entry = data.draw(st.sampled_from(whole.entries[1:]))
        table = continued(whole.until(entry["entry"] - 1))
        made_up = st.tuples(st.sampled_from(openers), st.lists(st.sampled_from(words), max_size=8).map("".join))
        for line in (data.draw(mangled(entry["line"], words) | made_up.map("".join)), "/enforce dmo", "/enforce ec"):
            with suppress(Refusal):
                if table.enter(line).refusal:
                    remarks.enforce_advice(table.timeline, next(iter(table.game.waiting()), None) or table.game.turn)
                shown_in_full(table.timeline)
                entry_text(table.timeline.entries[-1]).encode()

    check()


def places_in(value, path=()):
    yield path
    if isinstance(value, dict | list):
        for key in list(value if isinstance(value, dict) else range(len(value)))[:12]:
            yield from places_in(value[key], (*path, key))


def altered(value, data):
    """A copy of some JSON data, with one part of it replaced."""
    holder = {"all": json.loads(json.dumps(value))}
    *path, last = "all", *data.draw(st.sampled_from(list(places_in(value))[1:] or [()]))
    part = holder
    for key in path:
        part = part[key]
    part[last] = data.draw(
        mangled(part[last], ["", *ODD[:-12], "9" * 40]) | values if isinstance(part[last], str) else values
    )
    return holder["all"]


def started(game, setup):
    with suppress(Refusal):
        table = Rehearsal(game, setup)
        shown_in_full(table.timeline)
        list(table.game.observe(View.HOST).sheets)
        catalogue.game_class(game).setup_model().checked(table.timeline.now.setup).doubts()
        return True
    return False


@every_game
def test_setups_with_their_maps_decks_and_casts(game):
    assert started(game, played(game)[0].now.setup)

    @given(st.data())
    def check(data):
        started(game, altered(played(game)[0].now.setup, data))

    check()


@pytest.mark.parametrize("game", ["playthings-final", "doors-from-failure"])
def test_setup_files(game, tmp_path):
    text = re.sub(r"(?m)^#.*\n", "", setup_template(game))
    games = []

    @given(
        mangled(text, ["", *ODD, "!!binary ", "<<: ", "? ", "%YAML 1.3\n---\n", "!!python/name:os ", "0x_", "&a [*a]"]),
        st.just(b"") | st.binary(max_size=3),
    )
    def check(text, start):
        (tmp_path / "setup.yaml").write_bytes(start + text.encode("utf-8", "replace"))
        with suppress(Refusal):
            model = catalogue.game_class(game).setup_model()
            games.append(started(game, setup_files.given_setup(model, tmp_path / "setup.yaml")))

    check()
    assert any(games)


def test_spreadsheets(tmp_path):
    model = catalogue.game_class("social-stratego").setup_model()
    rows = played("social-stratego")[0].now.setup["cast"]
    text = "\n".join(",".join(map(str, row)) for row in [rows[0].keys(), *(row.values() for row in rows)])

    @given(
        mangled(text, ["", *ODD, "DNF", "T-3rd", "1:07", "0:01:07", "sep=;\n"]),
        st.sampled_from(["utf-8", "utf-16", "cp1252"]),
    )
    def check(text, encoding):
        (tmp_path / "cast.csv").write_bytes(text.encode(encoding, "replace"))
        with suppress(Refusal):
            cast = setup_files.given_setup(model, None, [f"cast={tmp_path / 'cast.csv'}"])
            games.append(started("social-stratego", cast))

    games = []
    check()
    assert any(games)


@cache
def corrected():
    table = Rehearsal("line-control").play("Ana: placer", "Ana (9s): a1 b2 c3", "Ben: g7", "/undo", "/note x")
    table.enter("Ben: z")
    return table.play(
        "/enforce Ben", "/award Ana 1 x", "/fix 2 Ana: a1 a2 a3", "/fix after 7 /award Ben 1 x"
    ).timeline.entries


def opened(text):
    with suppress(Refusal):
        timeline = replay_and_compare(parse_record(text, "the file").entries)
        for view in View:
            Account("m", timeline, view).data()
        for number in range(len(timeline.entries)):
            texts.posts_for(timeline, number)
        return True
    return False


def test_the_record_that_is_damaged_below_opens_when_it_is_whole():
    assert opened(header("m") + "".join(map(entry_text, corrected())))
    assert opened(json.dumps({"match": "m", "entries": corrected()}))


@given(st.data())
def test_records_that_were_damaged(data):
    opened(data.draw(mangled(header("m") + "".join(map(entry_text, corrected()[:3])), ["", *ODD[:-11]])))


@given(st.data())
def test_records_that_were_forged_and_signed_anew(data):
    entries, previous = altered(corrected(), data), ""
    with suppress(TypeError, ValueError, AttributeError):
        for entry in entries:
            entry["receipt"] = previous = receipt_for(corrected()[0]["key"], previous, entry)
    opened(json.dumps({"match": "m", "entries": entries}))


@given(st.text().map(lambda text: checked_line(text[:200])))
def test_any_text_survives_the_record(text):
    assert yaml_text.load(yaml_text.dump([{"text": text, "cells": [text]}]), 10**6) == [{"text": text, "cells": [text]}]
