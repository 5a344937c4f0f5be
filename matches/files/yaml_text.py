"""Reading YAML within limits of size and depth, and writing it so that every YAML reader sees the same values.

ruamel.yaml is slow to load and a turn does not need it, so only the functions import it.
"""

from __future__ import annotations

import re
import threading
import warnings
from collections.abc import Iterator
from functools import cache
from io import StringIO
from itertools import pairwise
from typing import TYPE_CHECKING, Any

from matches.files.text_files import size_text

if TYPE_CHECKING:
    from ruamel.yaml import YAML
    from ruamel.yaml.nodes import Node

DEEPEST = 20
_WRITING = threading.Lock()


class YamlFault(Exception):
    def __init__(self, problem: str, line: int | None = None) -> None:
        super().__init__(f"line {line}: {problem}" if line else problem)
        self.problem, self.line = problem, line


def load(text: str, largest: int) -> Any:
    """The data in the text, or a YamlFault. `largest` limits its size once aliases are expanded."""
    from ruamel.yaml.composer import MaxDepthExceededError
    from ruamel.yaml.error import YAMLError

    reader = _new_yaml()
    try:
        with warnings.catch_warnings(action="ignore"):
            node = reader.compose(text)
            if node is None:
                return None
            if "*" in text and _expanded_size(node, {}, 1)[0] > largest:
                raise YamlFault(f"its aliases expand past the limit of {size_text(largest)}")
            return reader.constructor.construct_document(node)
    except MaxDepthExceededError as error:
        raise YamlFault(f"it is nested more than {DEEPEST} deep", _line(error)) from None
    except YAMLError as error:
        problem = str(getattr(error, "problem", None) or error).splitlines()[0][:200]
        raise YamlFault(problem, _line(error)) from None
    except (ValueError, TypeError, KeyError, AttributeError, IndexError, OverflowError, AssertionError) as error:
        # The library lets these out for a malformed tag, directive or number.
        raise YamlFault(f"a value cannot be read ({str(error)[:80]})") from None


def commented_values(text: str) -> Iterator[tuple[int, str, str]]:
    """Each unquoted value that a comment follows: its line, the value and the comment. The text must be valid YAML."""
    from ruamel.yaml.events import ScalarEvent

    lines = text.split("\n")
    for key, event in pairwise(_new_yaml().parse(text)):
        if isinstance(event, ScalarEvent) and not event.style:
            # An empty value has no place of its own.
            end = event.end_mark if event.value else key.end_mark
            rest = lines[end.line][end.column :] if event.value else lines[end.line][end.column :].lstrip(" ")[1:]
            if re.match(" +#", rest):
                yield end.line + 1, event.value, rest


def _line(error: Exception) -> int | None:
    mark = getattr(error, "problem_mark", None)
    return mark.line + 1 if mark else None


def _expanded_size(node: Node, known: dict[int, tuple[int, int]], depth: int) -> tuple[int, int]:
    """A node's size and height once its aliases are written out."""
    from ruamel.yaml.nodes import MappingNode, ScalarNode

    if id(node) not in known and depth <= DEEPEST:
        if isinstance(node, ScalarNode):
            known[id(node)] = len(node.value) + 1, 0
        else:
            children = [part for pair in node.value for part in pair] if isinstance(node, MappingNode) else node.value
            parts = [_expanded_size(child, known, depth + 1) for child in children]
            known[id(node)] = 1 + sum(size for size, _ in parts), 1 + max((high for _, high in parts), default=0)
    if id(node) not in known or depth + known[id(node)][1] > DEEPEST:
        raise YamlFault(f"it is nested more than {DEEPEST} deep", node.start_mark.line + 1)
    return known[id(node)]


def _new_yaml() -> YAML:
    from ruamel.yaml import YAML

    from matches.files.yaml_dialect import Constructor, Representer

    yaml = YAML(typ="safe", pure=True)
    yaml.Constructor, yaml.max_depth = Constructor, DEEPEST
    yaml.Representer, yaml.width, yaml.default_flow_style = Representer, 1 << 30, False
    return yaml


@cache
def _writer() -> YAML:
    return _new_yaml()


def dump(data: Any) -> str:
    text = StringIO()
    # A writer that is in use on another thread, or has failed, writes nothing, and says nothing.
    with _WRITING:
        try:
            _writer().dump(data, text)
        except BaseException:
            _writer.cache_clear()
            raise
    return text.getvalue()
