"""Setups as hosts give them: a YAML file, KEY=VALUE pairs, and the files that those name."""

from __future__ import annotations

import json
import re
from collections.abc import Collection, Iterable, Mapping
from pathlib import Path
from typing import Any

from pydantic.fields import FieldInfo

from host.setups.roster_sheets import with_roster
from host.setups.spreadsheets import SUFFIXES, Warn, ignore, read_records, read_table
from matches.files import yaml_text
from matches.files.text_files import LARGEST_SETUP, read_text
from matches.record.names import cleaned
from matches.replay.timeline import Timeline
from rules import catalogue
from rules.chance import Chance
from rules.editors import ListEditor
from rules.events import Refusal
from rules.setup import TURN_SECONDS, Setup, SetupFaults, flag, given_keys, nested_setup

_CURLY = re.compile(r"(^|[:,\[{-] *)[“„”]([^“„”\n\"\\]*)[”“](?= *(?:[,:\]}#]|$))", re.MULTILINE)
_CURLY_SINGLE = re.compile(r"(^|[:,\[{-] *)‘([^‘\n\"\\]*)’(?= *(?:[,:\]}#]|$))", re.MULTILINE)
_KEYWORD = re.compile(r"[-a-z0-9_.]*")
_MAP_AS_COMMENT = re.compile(r"^( *)[\w-]+: *(?:\n(?:\1 +[.#][^\n]*\n)*?\1 +)?#[.# ]*\.[.# ]*$", re.MULTILINE)
_BARE_COLOUR = re.compile(r"(\w: +)(#(?:[0-9a-fA-F]{3}){1,2})(?= *(?:[,}#]|$))", re.MULTILINE)
"""Without quotes, YAML would take it for a comment."""
_QUOTED = re.compile(r'"([^"\n]*)"')
_WINDOWS_PATH = re.compile(r"(?i)([a-z]:|\\|\.\.?)\\.*|.*\\.*\.([ct]sv|txt|ya?ml|png|jpe?g|webp|gif|[ot]t[fc])")
_FENCE = re.compile(r"^```\w*$", re.MULTILINE)


def table_key(model: type[Setup]) -> str | None:
    """The key that takes a spreadsheet, which may then stand in for a whole setup file."""
    return next((key for key, field in model.options().items() if flag(field, "file") in ("table", "yaml")), None)


def given_setup(
    model: type[Setup], file: Path | None, pairs: Iterable[str] = (), warn: Warn = ignore
) -> dict[str, Any]:
    """What the host gave, with the contents of the files that it names, and as yet unchecked."""
    if file and file.suffix.lower() in SUFFIXES and (table := table_key(model)):
        return given_setup(model, None, [f"{table}={json.dumps(str(file), ensure_ascii=False)}", *pairs], warn)
    if file and not file.exists() and str(file) in model.prepared():
        given = yaml_text.load(model.prepared()[str(file)], LARGEST_SETUP)
    else:
        given = read_yaml(file, warn) if file else None
    if not isinstance(given, dict | None):
        raise Refusal("usage", f"{file} is not a setup: it should hold lines such as “key: value”.")
    if file and given is None and model.options():
        warn(f"{file} sets nothing, so every key has its default.")
    faults: list[str] = []
    setup = _with_files(model, given or {}, file.parent if file else Path(), faults, warn)
    for pair in pairs:
        setup = merged(setup, _with_files(model, _parse_pair(pair), Path(), faults, warn))
    setup = with_roster(model, setup)
    if faults:
        raise SetupFaults(faults + [f for f in _other_faults(model, setup) if _key_of(f) not in map(_key_of, faults)])
    return setup


def changed_setup(timeline: Timeline, pair: str) -> tuple[dict[str, Any], list[str]]:
    """The match's setup with that change, and the keys that the host has chosen by now."""
    model, now = catalogue.game_class(timeline.game_id).setup_model(), timeline.now
    change = given_setup(model, None, [pair])
    setup = model.checked(with_roster(model, merged(now.setup, change)))
    resolved = setup.resolved(Chance(timeline.first["seed"])).plain()
    # An older record's setup lacks the keys that were added since.
    if resolved == model.checked(now.setup).plain():
        raise Refusal("usage", "The setup already says so.")
    if TURN_SECONDS in change and now.position.has_new_limit():
        raise Refusal("usage", "A later /clock limit holds in place of that key. Give /clock limit again.")
    given = [key for key in given_keys(setup) if key in now.given or _has_key(change, key)]
    return resolved, given


def read_yaml(path: Path, warn: Warn = ignore, has_colours: bool = False) -> Any:
    saved = read_text(path, LARGEST_SETUP)
    text = _repaired(saved)
    text = _BARE_COLOUR.sub(r'\1"\2"', text) if has_colours else text
    if found := _MAP_AS_COMMENT.search(text):
        line = text.count("\n", 0, found.start()) + 1
        raise Refusal("usage", f"{path}, line {line}: write | after the colon, or a row that begins with # is lost.")
    try:
        data = _cleaned_values(yaml_text.load(text, LARGEST_SETUP))
        if (whole := _with_hashes_kept(text)) != text:
            text, data = whole, _cleaned_values(yaml_text.load(whole, LARGEST_SETUP))
    except yaml_text.YamlFault as fault:
        advice = " Indent with spaces, not tabs." if "\n\t" in saved else ""
        raise Refusal("usage", f"{path} cannot be read: {fault}.{advice}") from None
    for line, value, comment in yaml_text.commented_values(text) if " #" in text else ():
        if _may_be_cut(value, comment):
            lost = comment.strip()[:40]
            warn(
                f"{path}, line {line}: # begins a comment, so “{lost}” is left out. To keep it, put the text in quotes."
            )
    return data


def _with_hashes_kept(text: str) -> str:
    """With quotes around each text such as `Match #4`, of which YAML would keep only the first word."""
    lines = text.split("\n")
    for line, value, comment in yaml_text.commented_values(text) if " #" in text else ():
        whole, written = (value + comment).strip(), lines[line - 1]
        is_text = re.match(" #[0-9]", comment) or (re.match(r" #\w", comment) and not _KEYWORD.fullmatch(value))
        if is_text and not value.isdigit() and written.endswith(whole):
            lines[line - 1] = written.removesuffix(whole) + json.dumps(whole, ensure_ascii=False)
    return "\n".join(lines)


def _may_be_cut(value: str, comment: str) -> bool:
    """Whether a "comment" may be part of the value, as in `rules: The highest # wins`.

    A real comment has a space after its #, and follows a number, a keyword or a wider gap.
    """
    is_keyword = bool(_KEYWORD.fullmatch(value))
    return not re.match(r" *#+(?: |$)", comment) or not (is_keyword or comment.startswith("  "))


def _repaired(text: str) -> str:
    """Undo what editors and chat do to YAML: tabs, hard spaces, curly quotes and code fences."""
    text = re.sub(r"[ \t]+$", "", cleaned(text).replace("\xa0", " "), flags=re.MULTILINE).expandtabs(4)
    text = _FENCE.sub("", text)
    for curly_quotes in (_CURLY, _CURLY_SINGLE):
        text = curly_quotes.sub(r'\1"\2"', text)
    return _with_paths_kept(text) + "\n"


def _with_paths_kept(text: str) -> str:
    """Double the backslashes in a quoted Windows path, as Explorer copies it, or YAML takes them for escapes."""

    def kept(quoted: re.Match[str]) -> str:
        is_bare = _WINDOWS_PATH.fullmatch(quoted[1]) and "\\" in quoted[1].replace("\\\\", "")
        return quoted[0].replace("\\", "\\\\") if is_bare else quoted[0]

    return _QUOTED.sub(kept, text)


def _cleaned_values(value: Any) -> Any:
    """The data with every text `cleaned`, since YAML's escapes can write control characters too."""
    if isinstance(value, dict):
        return {_cleaned_values(key): _cleaned_values(inner) for key, inner in value.items()}
    if isinstance(value, list):
        return [_cleaned_values(inner) for inner in value]
    return cleaned(value) if isinstance(value, str) else value


def _parse_pair(pair: str) -> dict[str, Any]:
    """A partial setup from KEY=VALUE, or from {KEY: VALUE, KEY: VALUE} for keys that must change together."""
    if pair.startswith("{") and pair.endswith("}"):
        try:
            return dict(_cleaned_values(yaml_text.load(pair, LARGEST_SETUP)))
        except yaml_text.YamlFault as fault:
            raise Refusal("usage", f"“{pair[:60]}” cannot be read: {fault.problem}.") from None
    path, equals, text = (part.strip() for part in cleaned(pair).partition("="))
    if not equals or not path or path.count(".") >= yaml_text.DEEPEST:
        raise Refusal("usage", f"“{pair[:60]}” should be KEY=VALUE.")
    # A map of a board may be typed on one line, with \n between its rows.
    value: Any = text.replace("\\n", "\n") if set(text) <= set(".#^v \\n") else text
    if re.match(r"[\[{\"']|(?:null|true|false|-?[0-9]{1,18})$", text):
        try:
            value = _cleaned_values(yaml_text.load(_with_paths_kept(text), LARGEST_SETUP))
        except yaml_text.YamlFault as fault:
            raise Refusal("usage", f"The value of {path} cannot be read: {fault.problem}.") from None
    for key in reversed(path.split(".")):
        value = {key: value}
    return dict(value)


def merged(setup: Mapping[str, Any], change: Mapping[str, Any]) -> dict[str, Any]:
    whole = dict(setup)
    for key, value in change.items():
        both = isinstance(value, dict) and isinstance(setup.get(key), dict)
        whole[key] = merged(setup[key], value) if both else value
    return whole


def under_keys(setup: Mapping[str, Any], keys: Collection[str]) -> dict[str, Any]:
    """The part of a setup under these keys, which may be dotted."""
    inner = {key: [k.removeprefix(f"{key}.") for k in keys if k.startswith(f"{key}.")] for key in setup}
    return {
        key: value if key in keys else under_keys(value, inner[key])
        for key, value in setup.items()
        if key in keys or inner[key]
    }


def _has_key(setup: Mapping[str, Any], dotted: str) -> bool:
    key, _, rest = dotted.partition(".")
    return key in setup and (not rest or (isinstance(setup[key], dict) and _has_key(setup[key], rest)))


def _with_files(
    model: type[Setup], given: Mapping[Any, Any], folder: Path, faults: list[str], warn: Warn
) -> dict[str, Any]:
    setup: dict[str, Any] = {}
    for typed, value in given.items():
        key = model.key_for(typed)
        field = model.options().get(key)
        if key in setup:
            faults.append(f"{key}: it is given twice.")
        if field and (inner := nested_setup(field)) and isinstance(value, dict):
            value = _with_files(inner, value, folder, faults, warn)
        elif field and flag(field, "file") and isinstance(value, str):
            try:
                value = _contents(field, folder / value.strip().replace("\\", "/"), warn)
            except Refusal as refusal:
                faults.append(f"{key}: {refusal.message}")
                continue
        setup[key] = value
    return setup


def _contents(field: FieldInfo, path: Path, warn: Warn) -> Any:
    kind, editor = flag(field, "file"), flag(field, "editor")
    if kind == "yaml" and path.suffix.lower() in SUFFIXES:
        parts = editor.parts if isinstance(editor, ListEditor) else ()
        return read_records(path, warn, [part.key for part in parts if not part.is_optional])
    if kind == "yaml":
        if (contents := read_yaml(path, warn)) is None:
            raise Refusal("usage", f"{path} is empty.")
        return contents
    return read_table(path, warn)


def _key_of(fault: str) -> str:
    return fault.partition(":")[0]


def _other_faults(model: type[Setup], setup: Mapping[str, Any]) -> list[str]:
    try:
        model.checked(setup)
    except SetupFaults as found:
        return found.faults
    return []
