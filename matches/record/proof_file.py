"""A record as a proof's page holds it: JSON, with an entry a line."""

from __future__ import annotations

import json
import re
from collections.abc import Sequence
from typing import Any

from matches.record.entry_types import Entry

_OPENING = '<script type="application/json" id="record">'
_ELEMENT = re.compile(rf"{re.escape(_OPENING)}(.*?)</script>", re.DOTALL)


def record_element(match_id: str, entries: Sequence[Entry]) -> str:
    lines = ",\n".join(json.dumps(entry, ensure_ascii=False) for entry in entries)
    # Nothing that a player wrote may end the element.
    text = f'{{"match": {json.dumps(match_id)}, "entries": [\n{lines}\n]}}'.replace("<", "\\u003c")
    return f"{_OPENING}{text}</script>"


def is_proof(text: str) -> bool:
    return text.lstrip()[:14].lower() == "<!doctype html" and _OPENING in text


def record_in(text: str) -> Any:
    """What a proof holds, unchecked, or None if that cannot be read."""
    found = _ELEMENT.search(text)
    try:
        return json.loads(found[1]) if found else None
    except (ValueError, RecursionError):
        return None
