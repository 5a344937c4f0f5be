"""A short mark for each label, where the whole of it would not fit."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterator, Mapping
from itertools import count, product
from string import ascii_uppercase

UNKNOWN = "?"
_ARROW_NAMES = {
    "↑": "⬆ ⇧ ⇑ up north",
    "↓": "⬇ ⇩ ⇓ down south",
    "←": "⬅ ⇦ ⇐ left west",
    "→": "➡ ⮕ ⇨ ⇒ right east",
    "↗": "⬈ upright northeast",
    "↘": "⬊ downright southeast",
    "↙": "⬋ downleft southwest",
    "↖": "⬉ upleft northwest",
}
_ARROWS = {name: arrow for arrow, names in _ARROW_NAMES.items() for name in (arrow, *names.split())}


def arrow_for(label: str) -> str | None:
    """The arrow that a label such as ⬆, "up" or "north-east" stands for."""
    return _ARROWS.get(re.sub("[- _\ufe0f]", "", label.lower()))


def length(label: str) -> int:
    """In letters, as they are seen: an accent or the parts of an emoji add nothing."""
    if label.isascii():
        return len(label)
    added = sum(unicodedata.category(c) in ("Mn", "Mc", "Sk") and not c.isascii() for c in label)
    return len(label) - added - 2 * label.count("\u200d")


def is_plain(text: str) -> bool:
    """A question mark would pass for a hidden piece."""
    return UNKNOWN not in text


def marks_for(labels: set[str], whole: set[str], terse: bool) -> Mapping[str, str]:
    """A different mark for each label: itself if it is in `whole`, and otherwise one or two characters."""
    marks = {label: label for label in whole}
    taken, spare = set(marks.values()), _spare_marks()
    for label in sorted(labels - whole):
        mark = next((mark for mark in _short_forms(label, terse) if mark not in taken), None)
        marks[label] = mark or next(mark for mark in spare if mark not in taken)
        taken.add(marks[label])
    return marks


def _short_forms(label: str, terse: bool) -> Iterator[str]:
    words = [letters for word in label.split() if (letters := [c for c in word if c.isalnum()])]
    # 100 cut to 10 would be read as ten.
    if not words or (len(words[0]) > 1 and words[0][0].isdigit() and words[0][1].isdigit()):
        return
    first, *later = (letter for word in words for letter in word)
    seconds = [word[0].upper() for word in words[:0:-1]] + later
    forms = ([first.upper()] if terse else []) + [first.upper() + second for second in seconds] + [first.upper()]
    yield from (form for form in forms if len(form) <= 2)


def _spare_marks() -> Iterator[str]:
    return ("".join(letters) for size in count(1) for letters in product(ascii_uppercase, repeat=size))
