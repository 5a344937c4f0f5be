"""Rule pages: the text behind every rule id, as a setup has it.

A page is Markdown: a title, a summary, `Designer: ...`, then `## Rules` and `## Notation`. Each rule is one item:

    - [drop] The published rule, with a setup's {width} filled in.
    - [holes] Ruling if holes=after-clear: Our ruling, when that key has that value.
    - [well] Stand-in for width, height: Our stand-in, until the host changes any of those keys.
      Once set: What is true from then on. Leave this out only if the stand-in's own words stay true.
      Partly set: What is true while the host's value keeps some of the stand-in, which {ours} lists. Optional.
"""

from __future__ import annotations

import re
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache
from pkgutil import get_data
from textwrap import dedent
from typing import Any, Literal

from rules.wording import listed

Source = Literal["published", "ruling", "stand-in", "setup"]
Remains = Mapping[str, Sequence[str]]
"""For each key that the host chose, the parts of the stand-in that it keeps."""
COMMON = "common"
ONCE_SET = " Once set: "
PARTLY_SET = " Partly set: "

_RULE = re.compile(
    r"^- \[(?P<id>[\w-]+)\] (?:(?P<source>Ruling|Stand-in)(?: if (?P<key>\w+)=(?P<value>[\w-]+))?"
    r"(?: for (?P<keys>\w+(?:, \w+)*))?: )?(?P<text>.+(?:\n +\S.*)*)",
    re.MULTILINE,
)


@dataclass(frozen=True)
class Rule:
    id: str
    source: Source
    text: str
    condition: tuple[str, str] | None = None
    replaced_by: tuple[str, ...] = ()
    once_set: str = ""
    partly_set: str = ""

    def under(self, setup: Mapping[str, Any], given: Collection[str], ours: Remains) -> Rule:
        is_set = any(key in given for key in self.replaced_by)
        text = self.once_set if is_set and self.once_set else self.text
        if self.partly_set and (parts := [part for key in self.replaced_by for part in ours.get(key, ())]):
            is_set, text = False, self.partly_set.replace("{ours}", listed(parts))
        text = re.sub(r"\{(\w+)\}", lambda key: shown(setup[key[1]]) if key[1] in setup else key[0], text)
        return replace(self, text=text, source="setup" if is_set else self.source)


@dataclass(frozen=True)
class Page:
    title: str
    summary: str
    designer: str
    rules: tuple[Rule, ...]
    notation: str

    def under(self, setup: Mapping[str, Any], given: Collection[str] = (), ours: Remains | None = None) -> Page:
        """The rules in force in a setup, of whose keys the host chose those in `given`."""
        rules = [
            rule.under(setup, given, ours or {})
            for rule in self.rules
            if not rule.condition or shown(setup.get(rule.condition[0])) == rule.condition[1]
        ]
        return replace(self, rules=tuple(rules))


@cache
def parse_page(text: str) -> Page:
    head, *sections = re.split(r"^## ", dedent(text).strip(), flags=re.MULTILINE)
    title, _, introduction = head.partition("\n")
    summary, _, designer = introduction.partition("Designer:")
    bodies = {heading.strip(): body for heading, _, body in (section.partition("\n") for section in sections)}
    rules = tuple(_rule(found) for found in _RULE.finditer(bodies.get("Rules", "")))
    notation = dedent(bodies.get("Notation", "")).strip("\n")
    return Page(title.lstrip("# ").strip(), " ".join(summary.split()), designer.strip(), rules, notation)


@cache
def shipped_page(game_id: str) -> Page:
    return parse_page((get_data("rules", f"pages/{game_id}.md") or b"").decode())


def _rule(found: re.Match[str]) -> Rule:
    source: Source = "ruling" if found["source"] == "Ruling" else "stand-in" if found["source"] else "published"
    condition = (found["key"], found["value"]) if found["key"] else None
    keys = tuple(found["keys"].split(", ")) if found["keys"] else ()
    text, _, partly_set = " ".join(found["text"].split()).partition(PARTLY_SET)
    text, _, once_set = text.partition(ONCE_SET)
    return Rule(found["id"], source, text, condition, keys, once_set, partly_set)


def shown(value: Any) -> str:
    if isinstance(value, list):
        return listed(map(shown, value), "or") or "none"
    if isinstance(value, dict):
        return ", ".join(f"{key}: {shown(inner)}" for key, inner in value.items())
    return str(value).lower() if value is None or isinstance(value, bool) else str(value)
