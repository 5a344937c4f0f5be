"""Where our YAML differs from ruamel.yaml's defaults."""

from typing import Any

from ruamel.yaml.constructor import SafeConstructor
from ruamel.yaml.nodes import Node, ScalarNode
from ruamel.yaml.representer import SafeRepresenter

from matches.files.yaml_style import BLOCK, BRIEF, PLAIN


class Constructor(SafeConstructor):
    """Dates stay text, as JSON has none."""


Constructor.add_constructor("tag:yaml.org,2002:timestamp", SafeConstructor.construct_yaml_str)


class Representer(SafeRepresenter):
    def ignore_aliases(self, data: Any) -> bool:
        return True

    def text(self, value: str) -> ScalarNode:
        style = None if PLAIN.fullmatch(value) else "|" if BLOCK.fullmatch(value) else '"'
        return self.represent_scalar("tag:yaml.org,2002:str", str(value), style)

    def sequence(self, values: list[Any]) -> Node:
        brief = all(isinstance(value, int) or (isinstance(value, str) and len(value) < BRIEF) for value in values)
        return self.represent_sequence("tag:yaml.org,2002:seq", values, flow_style=brief)

    def mapping(self, values: dict[str, Any]) -> Node:
        brief = all(isinstance(value, int) for value in values.values()) and self.object_depth > 0
        self.object_depth += 1
        try:
            return self.represent_mapping("tag:yaml.org,2002:map", list(values.items()), flow_style=brief)
        finally:
            self.object_depth -= 1

    object_depth = 0


Representer.add_representer(str, Representer.text)
Representer.add_multi_representer(str, Representer.text)
Representer.add_representer(list, Representer.sequence)
Representer.add_representer(dict, Representer.mapping)
