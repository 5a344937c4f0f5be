"""The quick way to write and read an entry agrees with the YAML library."""

from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import given, settings
from hypothesis import strategies as some

from matches.examples import example
from matches.files import yaml_text
from matches.record import entry_yaml
from rules import catalogue
from tests.support import Table

TEXTS = some.text(" abeEnNoy019.,'/+-_:#\"\\\n[]{}é王‹😀\xa0²", max_size=8) | some.sampled_from(
    ["null", "No", "e5", "x" * 30]
)
VALUES = some.recursive(
    some.none() | some.booleans() | some.integers() | TEXTS,
    lambda inner: (
        some.lists(inner, max_size=3) | some.dictionaries(some.sampled_from(["a", "b c", "to"]) | TEXTS, inner)
    ),
    max_leaves=5,
)
ENTRIES = some.dictionaries(some.sampled_from(["entry", "line", "events"]), VALUES, min_size=1)


@settings(max_examples=500)
@given(ENTRIES)
def test_what_it_writes_is_what_the_library_writes_and_reads(entry):
    text = yaml_text.dump([entry])
    assert entry_yaml.written(entry) in (None, text)
    assert repr(entry_yaml.read(text)) in ("None", repr(yaml_text.load(text, 10**6)[0]))


@pytest.mark.parametrize("game", catalogue.shipped_ids())
def test_it_serves_for_nearly_every_real_entry(game):
    shipped = example(game)
    entries = Table(game, shipped.setup, shipped.seed).play(*shipped.lines[:25]).timeline.entries[1:]
    agreed = [entry for entry in entries if entry_yaml.read(yaml_text.dump([entry])) == entry]
    assert len(agreed) >= 0.9 * len(entries)


@pytest.mark.parametrize(
    "text", ["- a: 1\n  a: 2\n", "- a: 010\n", "- a: yes\n", "- a: b # c\n", "- a: 1\n- a: 2\n", "- a:\n"]
)
def test_a_text_that_it_would_not_have_written_is_left_to_the_library(text):
    assert entry_yaml.read(text) is None


def test_the_library_still_writes_after_it_has_failed():
    with pytest.raises(Exception, match="cannot represent"):
        yaml_text.dump({"a": object()})
    assert yaml_text.dump({"a": "b"}) == "a: b\n"


def test_threads_that_write_at_once_each_get_their_own_text():
    lists = [[f"text {number}"] * 600 for number in range(4)]
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(yaml_text.dump, lists)) == [f"[{', '.join(texts)}]\n" for texts in lists]
