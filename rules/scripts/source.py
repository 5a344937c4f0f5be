"""What a script's text says by itself: its title, rules and settings, and whether it has secrets."""

from __future__ import annotations

import ast
import re
from collections.abc import Iterator
from functools import cached_property, lru_cache
from typing import Any, NamedTuple

from rules.script_id import title_in
from rules.scripts import syntax
from rules.scripts.faults import printable
from rules.scripts.prelude import prelude_for
from rules.scripts.syntax import DRAWS, QUESTIONS, called_name

_CLOSING_NAMES = {*DRAWS, "ask_both", "race", "ask_host", "tell", "setattr"}
_CLOSING_KEYWORDS = {"secret", "hidden", "unseen", "seen_by", "to"}
_MOST_OPEN_ARGUMENTS = {"Piece": 5, "Board": 3, "HexBoard": 2, "picture": 1, "setting": 3, "ask": 4}
"""Any further argument, given without its keyword, could keep a secret."""
_STARTS_AN_ITEM = re.compile(r"\s*(?:[-*•]|\d+[.)])\s")


class Setting(NamedTuple):
    line: int
    key: Any
    default: Any
    help: Any = ""
    secret: Any = False


class Statement(NamedTuple):
    """A statement at the top level, as code that keeps its lines' numbers."""

    code: str
    declares: bool
    """Whether it calls `setting` or `example`."""
    defines: bool


class Script:
    def __init__(self, text: str) -> None:
        """It raises a ScriptFault if the text cannot be a script."""
        self.text = text
        self._tree, self._is_whole = syntax.parse(text)
        rest = printable(ast.get_docstring(self._tree) or "").strip().partition("\n")[2]
        rest = re.sub(r"\*\*([^*\n]+)\*\*", r"\1", re.sub(r"`([^`]+)`", r"“\1”", rest))
        credit = re.search(r"(?m)^Designer: *(.*)$", rest)
        self.title = title_in(text)
        self.designer = credit[1].strip(" .") if credit else ""
        self.paragraphs = _paragraphs(rest.replace(credit[0], "") if credit else rest)

    @cached_property
    def code(self) -> str:
        return syntax.with_marks(self.text, self._tree)

    @cached_property
    def prelude(self) -> str:
        return prelude_for(set(re.findall(r"\w+", self.text)))

    @cached_property
    def _nodes(self) -> list[ast.AST]:
        return list(ast.walk(self._tree))

    @cached_property
    def names_called(self) -> set[str]:
        return set(filter(None, map(called_name, self._nodes)))

    @cached_property
    def attribute_names(self) -> list[str]:
        """Every attribute that it assigns, to anything."""
        stored = (node for node in self._nodes if isinstance(node, ast.Attribute) and isinstance(node.ctx, ast.Store))
        return sorted({node.attr for node in stored})

    @cached_property
    def texts(self) -> set[str]:
        return {node.value for node in self._nodes if isinstance(node, ast.Constant) and isinstance(node.value, str)}

    @cached_property
    def words(self) -> frozenset[str]:
        """Each text of one word, which may be a move at some point of the game."""
        return frozenset(text.lower() for text in self.texts if text.isalpha())

    @cached_property
    def reachable_lines(self) -> list[int]:
        """The lines with a `say`, `tell`, `win` or question, each of which some match should reach."""
        calls = (node for node in syntax.outside_f_strings(self._tree) if isinstance(node, ast.Call))
        return sorted({call.lineno for call in calls if called_name(call) in ("say", "tell", "win", *QUESTIONS)})

    @cached_property
    def is_open(self) -> bool:
        """Whether it has no chance and no secret, so that a paused copy knows nothing that a player does not."""
        own = syntax.bound_names(self._tree) - self.names_called
        return self._is_whole and not any(_may_keep_a_secret(node, own) for node in self._nodes)

    @cached_property
    def plain_settings(self) -> list[Setting] | None:
        """Its settings in order; or None if one is worked out, so that only a run can tell them."""
        calls = (node for node in self._nodes if isinstance(node, ast.Call) and called_name(node) == "setting")
        try:
            return [_setting_in(call) for call in sorted(calls, key=lambda call: (call.lineno, call.col_offset))]
        except (ValueError, TypeError):
            return None

    def statements(self) -> Iterator[Statement]:
        lines, start = self.code.split("\n"), 0
        for node in self._tree.body:
            end = node.end_lineno or node.lineno
            if end > start:
                declares = any(called_name(each) in ("setting", "example") for each in ast.walk(node))
                defines = isinstance(node, ast.Assign | ast.FunctionDef | ast.Import | ast.ImportFrom)
                yield Statement("\n" * start + "\n".join(lines[start:end]), declares, defines)
            start = end

    def loops_around(self, line: int) -> list[int]:
        """The first lines of the `while` loops that hold this line, or else of the `for` loops."""
        loops = [node for node in self._nodes if isinstance(node, ast.While | ast.For)]
        around = [loop for loop in loops if loop.lineno <= line <= (loop.end_lineno or 0)]
        return sorted(loop.lineno for loop in [loop for loop in around if isinstance(loop, ast.While)] or around)


@lru_cache(maxsize=32)
def script_of(text: str) -> Script:
    return Script(text)


def _paragraphs(text: str) -> list[str]:
    """The lines of each are run together, except where they make a list."""
    found = []
    for block in filter(str.strip, re.split(r"\n\s*\n", text)):
        lines = (("\n" if _STARTS_AN_ITEM.match(line) else " ") + line.strip() for line in block.split("\n"))
        found.append("".join(lines).strip())
    return found


def _setting_in(call: ast.Call) -> Setting:
    keywords = {str(keyword.arg): ast.literal_eval(keyword.value) for keyword in call.keywords}
    return Setting(call.lineno, *map(ast.literal_eval, call.args), **keywords)


def _may_keep_a_secret(node: ast.AST, own_names: set[str]) -> bool:
    match node:
        case ast.Name(id=name):
            return name in _CLOSING_NAMES and name not in own_names
        case ast.Attribute(attr=name):
            return name in _CLOSING_KEYWORDS and name != "to"
        case ast.keyword(arg=name, value=value):
            is_harmless = isinstance(value, ast.Constant) and value.value in (None, False, "public")
            return name is None or (name in _CLOSING_KEYWORDS and not is_harmless)
        case ast.Call(args=arguments) if called_name(node) in _MOST_OPEN_ARGUMENTS:
            is_unpacked = any(isinstance(argument, ast.Starred) for argument in arguments)
            return is_unpacked or len(arguments) > _MOST_OPEN_ARGUMENTS[called_name(node)]
    return False
