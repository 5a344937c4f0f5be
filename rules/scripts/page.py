"""A script's rule page, from its opening text."""

from __future__ import annotations

import re
from collections.abc import Mapping
from typing import Any

from rules.rulebook import NotationLine, Page, Rule
from rules.script_id import ScriptId
from rules.scripts.source import Script, script_of
from rules.setup import TURN_SECONDS
from rules.timing import OWN, limit_in_words
from rules.wording import listed

RULES = "rules"
"""The id of the rule behind whatever a script does. It is the whole opening text."""
_NOTATION = """\
Send the parts of a move in turn, with spaces between.
A move that is not offered is refused."""
_ALWAYS_COMMON = ("reading", "timeout", "late", "limit", "tie", "over", "host")


def listing_page(game_id: ScriptId) -> Page:
    """For a list of games. It runs nothing."""
    script = script_of(game_id.text)
    defaults = {each.key: each.default for each in script.plain_settings or () if isinstance(each.key, str)}
    page = page_of(game_id, defaults, secret_keys={each.key for each in script.plain_settings or () if each.secret})
    summary = " ".join(page.rules[0].text.split()) if page.rules else ""
    return Page(page.title, summary, page.designer, page.rules, page.notation_lines, page.common)


def page_of(game_id: ScriptId, values: Mapping[str, Any], secret_keys: set[str]) -> Page:
    script = script_of(game_id.text)
    rules = [Rule(RULES, "published", text) for text in rule_paragraphs(script, values, secret_keys)]
    if (limit := values.get(TURN_SECONDS, OWN)) != OWN:
        seconds = None if limit == "none" else limit
        rules.append(Rule("time", "setup", f"An ordinary turn has {limit_in_words(seconds)}."))
    needed = {"cells": {"Board", "HexBoard"}, "sealed": {"ask_both"}}
    common = [*_ALWAYS_COMMON, *(rule for rule, names in needed.items() if names & script.names_called)]
    notation = tuple(map(NotationLine, _NOTATION.split("\n")))
    title = script.title or game_id.name
    return Page(title, "", script.designer, tuple(rules), notation, tuple(map(NotationLine, common)))


def rule_paragraphs(script: Script, values: Mapping[str, Any], secret_keys: set[str]) -> list[str]:
    """With each `{key}` filled in. A secret setting's value never is."""

    def filled(found: re.Match[str]) -> str:
        if found[1] in secret_keys:
            return "(secret)"
        return _in_words(values[found[1]]) if found[1] in values else found[0]

    return [re.sub(r"\{([\w -]{1,40})\}", filled, paragraph) for paragraph in script.paragraphs]


def _in_words(value: Any) -> str:
    if isinstance(value, list | tuple):
        return listed(map(_in_words, value)) or "none"
    if isinstance(value, dict):
        return ", ".join(f"{key}: {_in_words(inner)}" for key, inner in value.items()) or "none"
    return "yes" if value is True else "no" if value is False else "none" if value is None else str(value)
