"""A script's settings as a setup model, and a setup's values as the script is given them."""

from __future__ import annotations

import json
import re
from collections.abc import Sequence
from functools import lru_cache
from typing import Annotated, Any, ClassVar

from pydantic import BeforeValidator, FiniteFloat, create_model

from rules import timing
from rules.scripts.faults import ScriptFault
from rules.scripts.reports import one_line
from rules.scripts.source import Script, Setting
from rules.scripts.worker import WORKER
from rules.setup import TURN_SECONDS, Setup, option, time_option

SCRIPT_KEY = "script"
"""In `/fix setup script=FILE`."""
MOST_SETTINGS = 100
LONG_DEFAULT = 80


class ScriptSetup(Setup):
    declared: ClassVar[Sequence[Setting]] = ()

    turn_seconds: timing.TurnSeconds = time_option(
        timing.OWN, "The time for an ordinary turn. Other times change in proportion; own keeps the script's."
    )

    def for_the_script(self) -> dict[str, Any]:
        """Only the values that differ from the defaults, so that a default is exactly what the script wrote."""
        values = self.plain()
        values[TURN_SECONDS] = self.turn_seconds if isinstance(self.turn_seconds, int) else None
        changed = (each for each in self.declared if values[each.key] not in (None, _plain(each.default)))
        return {each.key: _like(each.default, values[each.key]) for each in changed}

    def quoted_values(self) -> dict[str, Any]:
        """For the rules post. A script's own `turn_seconds` has its default until the host gives another."""
        values = self.plain()
        own_limit = {each.key: each.default for each in self.declared if each.key == TURN_SECONDS}
        return values | own_limit if self.turn_seconds == timing.OWN else values


@lru_cache(maxsize=32)
def declarations_of(script: Script) -> list[tuple[str, int, list[Any]]]:
    """Each setting and example, with its line, as a run of the script finds them."""
    return WORKER.declarations(script)


def setup_model_of(script: Script) -> type[ScriptSetup]:
    found = script.plain_settings
    if found is None:
        found = [Setting(line, *parts) for kind, line, parts in declarations_of(script) if kind == "setting"]
    settings: dict[str, Setting] = {}
    for each in found:
        if fault := _fault_in(each, settings):
            raise ScriptFault(script.text, each.line, fault)
        settings.setdefault(each.key, each)
    # A key may be any word, even one that a model has another use for.
    fields: dict[str, Any] = {
        f"setting_{number}": (
            _type_of(each.default),
            option(_plain(each.default), _help_of(each), secret=bool(each.secret), alias=each.key),
        )
        for number, each in enumerate(settings.values())
        if each.key != TURN_SECONDS
    }
    model: type[ScriptSetup] = create_model("ScriptSetup", __base__=ScriptSetup, **fields)
    model.declared = list(settings.values())
    return model


def _help_of(setting: Setting) -> str:
    """A form has no room for a long list, so its first member shows how to write one."""
    told, default = one_line(setting.help)[:500], _plain(setting.default)
    if not isinstance(default, list | dict) or len(json.dumps(default)) < LONG_DEFAULT:
        return told
    first = default[:1] if isinstance(default, list) else dict(list(default.items())[:1])
    form = json.dumps(_blanked(first) if setting.secret else first, ensure_ascii=False)
    return f"{told} Write it like {form[:200]}".strip()


def _blanked(value: Any, is_outermost: bool = True) -> Any:
    """Its form alone. The keys of an outermost dict may be secret too, but those inside name its parts."""
    if isinstance(value, dict):
        return {"..." if is_outermost else key: _blanked(inner, False) for key, inner in value.items()}
    if isinstance(value, list):
        return [_blanked(inner, False) for inner in value]
    return "..." if isinstance(value, str) else 0


def _fault_in(setting: Setting, earlier: dict[str, Setting]) -> str:
    if not (isinstance(setting.key, str) and re.fullmatch(r"\w[\w -]{0,39}", setting.key)):
        return 'A setting\'s key is a word, such as "rounds"'
    if setting.key == SCRIPT_KEY:
        return f"A setting cannot be called {SCRIPT_KEY}, which stands for the script itself"
    if setting.key in earlier and earlier[setting.key][2::2] != setting[2::2]:
        return f"The setting {setting.key} is already on line {earlier[setting.key].line}, with another default"
    if len(earlier) >= MOST_SETTINGS:
        return f"A script has at most {MOST_SETTINGS} settings"
    try:
        _plain(setting.default)
    except ValueError:
        return "A setting's default is a number, a text, True or False, or a list or dict of those"
    return "" if isinstance(setting.help, str) else "A setting's help is a text"


def _plain(value: Any) -> Any:
    """As a record holds it: a tuple is a list, and a key is a text."""
    try:
        return json.loads(json.dumps(value, allow_nan=False, ensure_ascii=False).encode())
    except (TypeError, ValueError, RecursionError):
        raise ValueError("it may hold only numbers, texts, yes or no, lists and dicts") from None


def _as_a_number(value: Any) -> Any:
    try:
        number = value if type(value) in (int, float) else float(value) if isinstance(value, str) else None
    except ValueError:
        number = None
    if number is None or not abs(number) < 10**15:
        raise ValueError(f"it must be a number, not {str(value)[:40]}")
    return int(number) if number == int(number) else number


def _type_of(default: Any) -> Any:
    if isinstance(default, bool | str):
        return type(default)
    if isinstance(default, int | float):
        return Annotated[int | FiniteFloat, BeforeValidator(_as_a_number)]
    kind = dict[str, Any] if isinstance(default, dict) else Any if default is None else list[Any]
    return Annotated[kind, BeforeValidator(_plain)]


def _like(default: Any, value: Any) -> Any:
    """The host's value, with the tuples, number keys and texts that the default has and a setup cannot say."""
    if isinstance(default, dict) and isinstance(value, dict) and default:
        has_number_keys = any(isinstance(key, int) for key in default)
        keys = (int(key) if has_number_keys and re.fullmatch("-?[0-9]{1,15}", key) else key for key in value)
        usual = _usual(list(default.values()))
        return {key: _like(default.get(key, usual), inner) for key, inner in zip(keys, value.values(), strict=True)}
    if isinstance(default, list | tuple) and isinstance(value, list):
        usual = _usual(default)
        patterns = default if usual is None and len(default) == len(value) else [usual] * len(value)
        return type(default)(map(_like, patterns, value))
    return str(value) if isinstance(default, str) and type(value) in (int, float) else value


def _usual(members: Sequence[Any]) -> Any:
    """One of them, if they are all of one type."""
    return members[0] if len(set(map(type, members))) == 1 else None
