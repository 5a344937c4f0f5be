"""A fast YAML writer and reader for ordinary entries, which gives the same bytes as the YAML library.

For an entry with anything unusual in it, both return None, and the caller uses the library.
"""

from __future__ import annotations

import json
import re
from collections.abc import Iterator
from typing import Any

from matches.files.yaml_style import BLOCK, BRIEF, PLAIN

_DEEPEST = 6
_WORDS = {"null": None, "true": True, "false": False}
_FLOW_PART = re.compile(r'"(?:[^"\\]|\\.)*"|[^,]+')
_KEY = re.compile(r"([^\W\d_][^:]*):(?: |$)")


class _Unusual(Exception):
    pass


def written(entry: Any) -> str | None:
    try:
        return "".join(_item(entry, "", 0))
    except _Unusual:
        return None


def read(text: str) -> Any:
    """The entry in the text. It is None unless writing it again gives this very text, so nothing is misread."""
    # Reversed, so that `pop` takes the next line.
    lines = text.split("\n")[:-1][::-1]
    try:
        [entry] = _list(lines, 0)
    except (_Unusual, ValueError, IndexError):
        return None
    return entry if written(entry) == text else None


def _item(value: Any, indent: str, depth: int) -> Iterator[str]:
    if depth and (inline := _inline(value)) is not None:
        yield f"{indent}- {inline}\n"
    elif type(value) is dict and value:
        yield from _pairs(value, f"{indent}- ", f"{indent}  ", depth)
    else:
        raise _Unusual


def _pairs(values: dict[Any, Any], first: str, indent: str, depth: int) -> Iterator[str]:
    if depth > _DEEPEST:
        raise _Unusual
    for key, value in values.items():
        if (inline := _inline(value)) is not None:
            yield f"{first}{_key(key)}: {inline}\n"
        elif type(value) is dict:
            yield f"{first}{_key(key)}:\n"
            yield from _pairs(value, f"{indent}  ", f"{indent}  ", depth + 1)
        else:
            yield f"{first}{_key(key)}:\n"
            yield from (line for each in value for line in _item(each, indent, depth + 1))
        first = indent


def _key(key: Any) -> str:
    if type(key) is not str or len(key) > 60 or "," in key or not PLAIN.fullmatch(key):
        raise _Unusual
    return key


def _inline(value: Any) -> str | None:
    if type(value) is list:
        is_brief = all(isinstance(each, int) or (isinstance(each, str) and len(each) < BRIEF) for each in value)
        return f"[{', '.join(_scalar(each, in_list=True) for each in value)}]" if is_brief else None
    if type(value) is dict:
        is_brief = all(isinstance(each, int) for each in value.values())
        return f"{{{', '.join(f'{_key(k)}: {_scalar(v)}' for k, v in value.items())}}}" if is_brief else None
    return _scalar(value)


def _scalar(value: Any, in_list: bool = False) -> str:
    if value is None:
        return "null"
    if type(value) in (bool, int):
        return str(value).lower()
    if type(value) is not str or not value.replace("\n", "").isprintable() or BLOCK.fullmatch(value):
        raise _Unusual
    if not PLAIN.fullmatch(value):
        return json.dumps(value, ensure_ascii=False)
    if in_list and "," in value:
        raise _Unusual
    return value


def _list(lines: list[str], indent: int) -> list[Any]:
    """Read a list from the end of `lines`, removing the lines that it takes."""
    found, dash = [], " " * indent + "- "
    while lines and lines[-1].startswith(dash):
        rest = lines.pop()[len(dash) :]
        if _KEY.match(rest):
            lines.append(" " * len(dash) + rest)
            found.append(_mapping(lines, len(dash)))
        else:
            found.append(_value(rest))
    return found


def _mapping(lines: list[str], indent: int) -> dict[str, Any]:
    found: dict[str, Any] = {}
    if indent > 2 * _DEEPEST:
        raise _Unusual
    while lines and lines[-1][:indent].isspace() and (key := _KEY.match(lines[-1], indent)):
        if rest := lines.pop()[key.end() :]:
            found[key[1]] = _value(rest)
        else:
            found[key[1]] = _list(lines, indent) or _mapping(lines, indent + 2)
    return found


def _value(text: str) -> Any:
    if text[0] == "[":
        return [_word(part) for part in _FLOW_PART.findall(text[1:-1].replace(", ", ","))]
    if text[0] == "{":
        return {key: _word(word) for key, _, word in (part.partition(": ") for part in text[1:-1].split(", ") if part)}
    return _word(text)


def _word(text: str) -> Any:
    if text[0] == '"':
        return json.loads(text)
    return _WORDS.get(text, text) if text[0] not in "-0123456789" else int(text)
