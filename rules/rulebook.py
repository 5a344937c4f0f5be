"""Rule pages: the text behind every rule id, as one match has it.

A page is Markdown: a title, a summary, `Designer: ...`, then `## Rules` and `## Notation`. Each rule is one item:

    - [drop] The published rule, with a setup's {width} filled in.
    - [holes] Ruling if holes=after-clear: Our ruling, when that key has that value. A published one is `Rule if ...:`.
    - [well] Stand-in for width, height: Our stand-in, until the host changes any of those keys.
      Once set: What is true from then on. Leave this out only if the stand-in's own words stay true.
      Partly set: What is true while the host's value keeps some of the stand-in, which {ours} lists. Optional.
    - [gate, if gates] A rule that a match has only if `gates`, a key of the setup or one of its `page_facts`, is true.

A time in braces, such as `{90 seconds}`, changes in proportion to the host's `turn_seconds`.

Besides `if NAME`, a rule may need `if not NAME`, `from revision 2` or `before revision 2`. A line of the notation may
end in such needs, as in `[if gates]`, and a line that holds nothing else sets them for all the lines below it.

`Common rules: cells, late if turn_seconds`, after the designer, picks among the common rules that are not for every
game. Without it, a game has them all. `Include: NAME` stands for the text of `pages/parts/NAME.md`.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cache
from pkgutil import get_data
from textwrap import dedent
from typing import Any, Literal, NamedTuple

from rules.timing import OWN, limit_in_words, seconds_in
from rules.wording import listed

Source = Literal["published", "ruling", "stand-in", "setup"]
Needs = tuple[str, ...]
COMMON = "common"
ONCE_SET = " Once set: "
PARTLY_SET = " Partly set: "

_SOURCES: dict[str, Source] = {"Ruling": "ruling", "Stand-in": "stand-in"}
_NEED = r"(?:if (?:not )?\w+|(?:from|before) revision \d+)"
_RULE = re.compile(
    rf"^- \[(?P<id>[\w-]+)(?P<needs>(?:, {_NEED})*)\] "
    r"(?:(?P<source>Rule|Ruling|Stand-in)(?: if (?P<key>\w+)=(?P<value>[\w-]+))?"
    r"(?: for (?P<keys>\w+(?:, \w+)*))?: )?(?P<text>.+(?:\n +\S.*)*)",
    re.MULTILINE,
)
_TIME = re.compile(r"\{(\d+ (?:second|minute|hour)s?)\}")
_ENDS_IN_NEEDS = re.compile(rf" *\[{_NEED}(?:, {_NEED})*\]$")


@dataclass(frozen=True)
class Circumstances:
    """What decides the words of a page."""

    facts: Mapping[str, Any] = field(default_factory=dict)
    """The public setup, and what follows from it."""
    given: Collection[str] = ()
    """The keys that the host chose."""
    ours: Mapping[str, Sequence[str]] = field(default_factory=dict)
    """For each of those keys, the parts of the stand-in that it keeps."""
    revision: int = 1
    is_whole: bool = False
    """Whether to keep what only other setups bring in, as a manual does."""
    scaled: Callable[[int], int | None] = lambda seconds: seconds
    """What the host's time limit makes of one of the game's own times."""

    def meet(self, needs: Iterable[str]) -> bool:
        return all(map(self._meet_one, needs))

    def _meet_one(self, need: str) -> bool:
        match need.split():
            case ["from", "revision", number]:
                return self.revision >= int(number)
            case ["before", "revision", number]:
                return self.revision < int(number)
            case ["if", "not", name]:
                return self.is_whole or not self.facts.get(name)
        return self.is_whole or bool(self.facts.get(need.removeprefix("if ")))


@dataclass(frozen=True)
class Rule:
    id: str
    source: Source
    text: str
    condition: tuple[str, str] | None = None
    """The setup's key and value that choose this wording over another."""
    replaced_by: tuple[str, ...] = ()
    once_set: str = ""
    partly_set: str = ""
    needs: Needs = ()

    def holds(self, match: Circumstances) -> bool:
        is_chosen = not self.condition or shown(match.facts.get(self.condition[0])) == self.condition[1]
        return is_chosen and match.meet(self.needs)

    def under(self, match: Circumstances) -> Rule:
        is_set = any(key in match.given for key in self.replaced_by)
        text = self.once_set if is_set and self.once_set else self.text
        if self.partly_set and (parts := [part for key in self.replaced_by for part in match.ours.get(key, ())]):
            is_set, text = False, self.partly_set.replace("{ours}", listed(parts))
        published = _TIME.sub(r"\1", text)
        text = _TIME.sub(lambda time: _scaled_time(time[1], match), text)
        is_set = is_set or (text != published and self.source == "published")
        if "turn_seconds" in match.facts:
            text = text.replace("{turn_seconds} seconds", _limit_of(match))
        text = re.sub(r"\{(\w+)\}", lambda key: shown(match.facts[key[1]]) if key[1] in match.facts else key[0], text)
        return replace(self, text=text, source="setup" if is_set else self.source)


class NotationLine(NamedTuple):
    text: str
    needs: Needs = ()


@dataclass(frozen=True)
class Page:
    title: str
    summary: str
    designer: str
    rules: tuple[Rule, ...]
    notation_lines: tuple[NotationLine, ...]
    common: tuple[NotationLine, ...] | None = None
    """The ids of the common rules that it picks, if it picks."""

    @property
    def notation(self) -> str:
        return "\n".join(line.text for line in self.notation_lines).strip("\n")

    def under(self, match: Circumstances) -> Page:
        """The rules in force, and no others."""
        return replace(
            self,
            rules=tuple(rule.under(match) for rule in self.rules if rule.holds(match)),
            notation_lines=tuple(line for line in self.notation_lines if match.meet(line.needs)),
            common=self.common and tuple(line for line in self.common if match.meet(line.needs)),
        )


@cache
def parse_page(text: str) -> Page:
    head, *sections = re.split(r"^## ", dedent(text).strip(), flags=re.MULTILINE)
    title, _, introduction = head.partition("\n")
    introduction, picks_common, picked = introduction.partition("Common rules:")
    summary, _, designer = introduction.partition("Designer:")
    bodies = {heading.strip(): body for heading, _, body in (section.partition("\n") for section in sections)}
    return Page(
        title=title.lstrip("# ").strip(),
        summary=" ".join(summary.split()),
        designer=designer.strip(),
        rules=tuple(_rule(found) for found in _RULE.finditer(bodies.get("Rules", ""))),
        notation_lines=tuple(_notation_lines(bodies.get("Notation", ""))),
        common=tuple(NotationLine(pick.split()[0], _needs_in(pick)) for pick in picked.split(","))
        if picks_common
        else None,
    )


@cache
def shipped_page(game_id: str) -> Page:
    text = _shipped_text(game_id)
    return parse_page(re.sub(r"(?m)^Include: (\S+)$", lambda part: _shipped_text(f"parts/{part[1]}"), text))


def _shipped_text(name: str) -> str:
    return (get_data("rules", f"pages/{name}.md") or b"").decode()


def _rule(found: re.Match[str]) -> Rule:
    source = _SOURCES.get(found["source"], "published")
    condition = (found["key"], found["value"]) if found["key"] else None
    keys = tuple(found["keys"].split(", ")) if found["keys"] else ()
    text, _, partly_set = " ".join(found["text"].split()).partition(PARTLY_SET)
    text, _, once_set = text.partition(ONCE_SET)
    return Rule(found["id"], source, text, condition, keys, once_set, partly_set, _needs_in(found["needs"]))


def _scaled_time(words: str, match: Circumstances) -> str:
    seconds = seconds_in(words) or 0
    return words if match.scaled(seconds) == seconds else limit_in_words(match.scaled(seconds))


def _limit_of(match: Circumstances) -> str:
    limit = match.facts["turn_seconds"]
    return "the game's own time" if limit == OWN else limit_in_words(limit)


def _notation_lines(section: str) -> Iterator[NotationLine]:
    from_above: Needs = ()
    for line in dedent(section).splitlines():
        ending = _ENDS_IN_NEEDS.search(line)
        if not ending:
            yield NotationLine(line, from_above)
        elif ending.start():
            yield NotationLine(line[: ending.start()], (*from_above, *_needs_in(ending[0])))
        else:
            from_above = _needs_in(line)


def _needs_in(text: str) -> Needs:
    return tuple(re.findall(_NEED, text))


def shown(value: Any) -> str:
    if isinstance(value, list):
        return listed(map(shown, value), "or") or "none"
    if isinstance(value, dict):
        return ", ".join(f"{key}: {shown(inner)}" for key, inner in value.items())
    return str(value).lower() if value is None or isinstance(value, bool) else str(value)
