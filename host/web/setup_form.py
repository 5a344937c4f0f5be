"""A game's setup model as the fields of a form, and a filled form as a setup."""

from __future__ import annotations

import json
import os
import re
from collections.abc import Iterator, Mapping
from enum import Enum
from pathlib import Path
from tempfile import TemporaryDirectory
from types import NoneType, UnionType
from typing import Any, Literal, Union, get_args, get_origin

from pydantic import BaseModel
from pydantic.fields import FieldInfo

from host.setups import setup_files
from host.setups.roster_questions import Question, clarified
from host.setups.spreadsheets import Warn, ignore
from host.web.files import Upload
from rules.editors import BoardEditor, ListEditor
from rules.events import Refusal
from rules.setup import Setup, SetupFaults, flag

WHOLE_SETUP = ""
"""In place of a key, for an upload that is a setup file."""
_ABOUT_YAML = re.compile(
    r",? after a \|,?|, or the path of a file or a sheet that lists them| In a pattern, @.*"
    r"| For several lines, .*|, such as \{.*\}| Or a list of rows such as \{.*?\}\."
)
"""The parts of a key's description that are only for someone who writes a setup file."""


class FilledSetup(BaseModel):
    values: dict[str, str] = {}
    """What was typed or picked, by its dotted key. An empty value keeps the default."""
    files: dict[str, Upload] = {}
    contents: dict[str, Any] = {}
    """For a key that takes a file, what such a file would hold: from an editor, or from another setup."""
    answers: dict[str, str] = {}


def fields_of(model: type[Setup]) -> Iterator[dict[str, Any]]:
    defaults = model.checked({}).plain()
    for key, field in model.all_options():
        default, choices = value_at(defaults, key), _choices(field)
        shown = default if isinstance(default, str) else "" if default is None else json.dumps(default)
        kinds = {"map": flag(field, "marks"), "file": flag(field, "file"), "choice": choices}
        kinds |= {"rows": (columns := _columns(field)), "long": flag(field, "is_long")}
        kind = next((kind for kind, holds in kinds.items() if holds), "text")
        yield {
            "key": key,
            "kind": kind,
            "help": _ABOUT_YAML.sub("", field.description or "")
            .replace("The path of a", "A")
            .replace("The path of your", "Your"),
            "default": shown if len(shown) < 80 else "",
            "choices": choices,
            "columns": columns,
            "marks": flag(field, "marks"),
            "editor": _editor_data(flag(field, "editor")),
            "is_secret": bool(flag(field, "secret")),
        }


def _columns(field: FieldInfo) -> list[dict[str, Any]]:
    """For a key that holds things by name: each one's own keys, or one without a name for a plain text."""
    if get_origin(field.annotation) is not dict or field.default:
        return []
    inner = get_args(field.annotation)[1]
    if isinstance(inner, type) and issubclass(inner, Setup):
        return list(fields_of(inner))
    return [{"key": "", "choices": [], "default": "", "help": ""}] if inner is str else []


def _editor_data(editor: ListEditor | BoardEditor | None) -> dict[str, Any] | None:
    if isinstance(editor, ListEditor):
        return {
            "kind": "list",
            "thing": editor.thing,
            "parts": [part._asdict() for part in editor.parts],
            "new": editor.new,
        }
    return {"kind": "board", "tools": editor.tools} if editor else None


def form_of(model: type[Setup], setup: Mapping[str, Any]) -> FilledSetup:
    """The form as it is filled in for a setup."""
    form = FilledSetup()
    for key, field in model.all_options():
        if (value := value_at(setup, key)) is None:
            continue
        if flag(field, "file"):
            form.contents[key] = value
        else:
            form.values[key] = value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)
    return form


def beside(key: str, name: str) -> str:
    """The dotted key of another in the same setup."""
    return ".".join([*key.split(".")[:-1], name])


def value_at(setup: Mapping[str, Any], key: str) -> Any:
    outer, _, inner = key.partition(".")
    return value_at(setup.get(outer) or {}, inner) if inner else setup.get(outer)


def _kinds(field: FieldInfo) -> list[Any]:
    kind = field.annotation
    return [
        each for each in (get_args(kind) if get_origin(kind) in (Union, UnionType) else [kind]) if each is not NoneType
    ]


def _choices(field: FieldInfo) -> list[str]:
    kind, *others = _kinds(field)
    if others:
        return []
    if get_origin(kind) is Literal:
        return [str(choice) for choice in get_args(kind)]
    if isinstance(kind, type) and issubclass(kind, Enum):
        return [str(member.value) for member in kind]
    return ["true", "false"] if kind is bool else []


def setup_in(model: type[Setup], form: FilledSetup, warn: Warn) -> tuple[dict[str, Any], list[Question]]:
    """The uploads are read just as files on disk are, and so can name each other."""
    fields = dict(model.all_options())
    with TemporaryDirectory() as folder:

        def plain(text: str) -> str:
            return text.replace(f"{folder}{os.sep}", "")

        paths = {key: upload.saved_in(Path(folder)) for key, upload in form.files.items()}
        pairs = [f"{key}={json.dumps(str(path), ensure_ascii=False)}" for key, path in paths.items() if key]
        for key, text in form.values.items():
            if key in fields and text.strip() and not flag(fields[key], "file"):
                is_text = _kinds(fields[key]) == [str]
                pairs.append(f"{key}={json.dumps(text, ensure_ascii=False) if is_text else text}")
        try:
            given = setup_files.given_setup(model, paths.get(WHOLE_SETUP), pairs, lambda doubt: warn(plain(doubt)))
        except Refusal as refusal:
            raise SetupFaults(plain(refusal.message).split("\n")) from None
    for key, content in form.contents.items():
        if key in fields and flag(fields[key], "file") and key not in form.files:
            for part in reversed(key.split(".")):
                content = {part: content}
            given = setup_files.merged(given, content)
    return clarified(model, given, form.answers)


def answered_setup(model: type[Setup], form: FilledSetup) -> dict[str, Any]:
    given, questions = setup_in(model, form, ignore)
    if unanswered := [question.text for question in questions if question.text not in form.answers]:
        raise Refusal("usage", f"First answer this: {unanswered[0]}")
    return given


def by_field(model: type[Setup], faults: list[str]) -> dict[str, list[str]]:
    """Each fault under the key that it begins with; the rest under the setup file's."""
    keys, found = [key for key, _ in model.all_options()], dict[str, list[str]]()
    for fault in faults:
        named, _, words = fault.partition(": ")
        key = next((key for key in keys if f"{named}.".startswith(f"{key}.")), WHOLE_SETUP)
        found.setdefault(key, []).append(words if named == key else fault)
    return found
