"""Parsing a script, refusing what it may not use, and marking its lines. Nothing here runs it."""

from __future__ import annotations

import ast
import re
import unicodedata
import warnings
from collections.abc import Iterator
from contextlib import suppress

from rules.scripts.faults import ScriptFault, printable
from rules.scripts.limits import LARGEST_SCRIPT
from rules.scripts.prelude import OURS, REFUSED_NAMES
from rules.wording import listed

MODULES = ("math", "itertools", "collections", "copy", "re")
QUESTIONS = ("ask", "ask_both", "race", "ask_host")
DRAWS = ("shuffled", "pick", "roll")
_MARKED_CALLS = (
    *QUESTIONS, *DRAWS, "say", "tell", "note", "stage", "picture", "post_board", "win", "Board", "HexBoard", "setting",
    "example",
)  # fmt: skip
_IGNORED_METHODS = ("__bool__", "__len__", "__getattr__", "__setattr__", "__format__")
"""The sandbox would never call these, and say nothing of it."""
_KEY_METHODS = ("get", "index", "count", "find")
_TEXT_METHODS = ("lower", "upper", "title", "capitalize", "casefold", "strip", "split", "isdigit", "isalpha")
_SIMPLE_STATEMENTS = ast.Expr | ast.Assign | ast.AugAssign | ast.Return | ast.Continue | ast.Pass | ast.Assert
_IMPORT_HINTS = {
    "random": "Draw with shuffled(), pick() or roll(), which come from the match's seed.",
    "time": "A script has no clock. Ask with timed=True, and read p.took.",
    "datetime": "A script has no clock. Ask with timed=True, and read p.took.",
    "dmhost": "The names of the language need no import.",
    "typing": "Leave the annotations out.",
    "dataclasses": "Write a plain class with __init__, or use a dict.",
}
_F_STRING = re.compile(
    r"""\b(?:[fF][rR]?|[rR][fF])(["'])((?:\\.|\{\{|\{(?:[^{}\n]|\{[^{}\n]*+\})*+\}|(?!\1)[^\n{\\])++)\1"""
)


def parse(text: str) -> tuple[ast.Module, bool]:
    """The script's tree, and whether that has the insides of all its f-strings. Or a ScriptFault."""
    if len(text.encode(errors="replace")) > LARGEST_SCRIPT:
        raise ScriptFault(text, 0, f"A script is at most {LARGEST_SCRIPT // 1024} KiB, and this one is larger")
    for number, line in enumerate(text.split("\n"), 1):
        if printable(line) != line:
            raise ScriptFault(text, number, "This line holds a character that cannot be shown", "Type it again.")
        if OURS in unicodedata.normalize("NFKC", line):
            raise ScriptFault(text, number, f"Names with {OURS} in them are dmhost's own", "Choose another name.")
    try:
        tree, is_whole = _tree(text), True
    except SyntaxError as error:
        tree, is_whole = _tree_without_f_strings(text, error), False
    except (RecursionError, MemoryError, ValueError):
        raise ScriptFault(text, 0, "An expression in it is too long, or nested too deeply") from None
    for line_number, problem, hint in sorted(_refusals(tree)):
        raise ScriptFault(text, line_number, problem, hint)
    return tree, is_whole


def _tree(text: str) -> ast.Module:
    with warnings.catch_warnings(action="ignore"):
        return ast.parse(text, feature_version=(3, 11))


def _tree_without_f_strings(text: str, error: SyntaxError) -> ast.Module:
    """The sandbox allows f"{hand["a"]}", as Python does only from 3.12 on. A record must open under either."""

    def blanked(found: re.Match[str]) -> str:
        inside = found[2] if "import" in found[2] else "x" * len(found[2].encode())
        return found[0].replace(found[1] + found[2], found[1] + inside, 1)

    with suppress(SyntaxError, RecursionError, MemoryError, ValueError):
        return _tree(_F_STRING.sub(blanked, text))
    hint = "Check the brackets, quotes, colons and indentation there, and on the line above."
    if re.search("[“”‘’]", error.msg):
        hint = "Those are curly quotes, as a word processor makes them. Use straight ones, and a plain text editor."
    raise ScriptFault(text, error.lineno or 0, f"This cannot be read as Python: {error.msg}", hint) from None


def outside_f_strings(tree: ast.AST) -> Iterator[ast.AST]:
    """Every node but those within f-strings, whose places differ between versions of Python."""
    waiting = [tree]
    while waiting:
        yield (node := waiting.pop())
        waiting += () if isinstance(node, ast.JoinedStr) else ast.iter_child_nodes(node)


def bound_names(tree: ast.AST) -> set[str]:
    """The names to which the script gives a value of its own, anywhere."""
    found: set[str | None] = set()
    for node in ast.walk(tree):
        if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
            found.add(node.id)
        elif isinstance(node, ast.arg):
            found.add(node.arg)
        elif isinstance(node, ast.FunctionDef | ast.ClassDef | ast.MatchAs | ast.MatchStar):
            found.add(node.name)
    return {name for name in found if name}


def called_name(node: ast.AST) -> str:
    """The plain name that the node calls, if it is such a call."""
    return node.func.id if isinstance(node, ast.Call) and isinstance(node.func, ast.Name) else ""


def _refusals(tree: ast.Module) -> Iterator[tuple[int, str, str]]:
    """The line, problem and hint of everything that the script may not use."""
    refused_names = set(REFUSED_NAMES) - bound_names(tree)
    for node in outside_f_strings(tree):
        match node:
            case ast.Import(names=names):
                yield from _import_refusals(node.lineno, [each.name for each in names])
            case ast.ImportFrom(module=module, names=names, level=level):
                yield from _import_refusals(node.lineno, ["." * level + (module or "")])
                if names[0].name == "*":
                    yield node.lineno, "A script cannot import *", "Name what it needs."
            case ast.Name(id=name) if name in refused_names:
                yield node.lineno, f"A script may not use {name}()", "Its result could differ in a replay."
            case ast.Delete():
                yield node.lineno, "A script cannot use del", "Write things.pop(key), or board[cell] = None."
            case ast.Yield() | ast.YieldFrom():
                yield node.lineno, "A script cannot use yield", "Gather the values in a list, and return that."
            case ast.AsyncFunctionDef() | ast.Await():
                yield node.lineno, "A script cannot use async or await", "A question waits by itself."
            case ast.ClassDef():
                yield from _class_refusals(node)


def _import_refusals(line: int, modules: list[str]) -> Iterator[tuple[int, str, str]]:
    for module in (module for module in modules if module not in MODULES):
        hint = f"{_IMPORT_HINTS.get(module, '')} Only {listed(MODULES)} can be imported."
        yield line, f"A script may not import {module}", hint.strip()


def _class_refusals(node: ast.ClassDef) -> Iterator[tuple[int, str, str]]:
    if node.bases or node.keywords:
        yield node.lineno, "A class cannot inherit from another", "Write a plain class. To raise, use ValueError."
    for method in (each for each in node.body if isinstance(each, ast.FunctionDef)):
        if method.decorator_list:
            yield method.decorator_list[0].lineno, "A method cannot have @property or the like", "Use a plain method."
        if method.name in _IGNORED_METHODS:
            yield method.lineno, f"A class cannot have {method.name}", "Use a plain method."


def with_marks(text: str, tree: ast.Module) -> str:
    """The code that the sandbox runs. It keeps every line's number.

    The sandbox cannot say which line a call came from, or where it was when its time ran out. So each statement and
    loop notes its line as it starts, and so does each call that posts or asks.
    """
    insertions: list[tuple[int, int, int, str]] = []

    def around(node: ast.expr, before: str, after: str) -> None:
        # At one place, what closes comes first, and then what opens, the outermost first.
        insertions.append((node.lineno, node.col_offset, 1 + len(insertions), before))
        insertions.append((node.end_lineno or 0, node.end_col_offset or 0, -1 - len(insertions), after))

    in_classes = {each for node in ast.walk(tree) if isinstance(node, ast.ClassDef) for each in node.body}
    for node in outside_f_strings(tree):
        if isinstance(node, _SIMPLE_STATEMENTS) and node not in in_classes:
            insertions.append((node.lineno, node.col_offset, 0, f"{OURS}.line = {node.lineno}; "))
        elif isinstance(node, ast.For | ast.While):
            head = node.iter if isinstance(node, ast.For) else node.test
            around(head, f"({OURS}_mark({node.lineno}) or (", "))")
        elif isinstance(node, ast.Call) and called_name(node) in _MARKED_CALLS:
            around(node.func, f"{OURS}_at({node.lineno}, ", ")")
        elif isinstance(node, ast.keyword) and node.arg == "key":
            insertions += _as_a_lambda(node.value)
        elif isinstance(node, ast.Call) and called_name(node) in ("map", "filter") and len(node.args) == 2:
            insertions += _as_a_lambda(node.args[0])
    lines = [line.encode() for line in text.split("\n")]
    for line, column, _, inserted in sorted(insertions, reverse=True):
        lines[line - 1] = lines[line - 1][:column] + inserted.encode() + lines[line - 1][column:]
    return b"\n".join(lines).decode()


def _as_a_lambda(passed: ast.expr) -> list[tuple[int, int, int, str]]:
    """The sandbox cannot pass a built-in method, so `counts.get` and `str.lower` become lambdas that call them."""
    start = passed.lineno, passed.col_offset, 0, f"lambda {OURS}_key: "
    end = passed.end_lineno or 0, passed.end_col_offset or 0, 0
    match passed:
        case ast.Attribute(value=ast.Name(id="str") as kind, attr=name) if name in _TEXT_METHODS:
            return [start, (kind.lineno, kind.end_col_offset or 0, 0, f"({OURS}_key)"), (*end, "()")]
        case ast.Attribute(attr=name) if name in _KEY_METHODS:
            return [start, (*end, f"({OURS}_key)")]
    return []
