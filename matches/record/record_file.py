"""`record.yaml`: a header, then each entry's text as first written."""

from __future__ import annotations

import re
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from matches.files import yaml_text
from matches.files.text_files import LARGEST_RECORD, LARGEST_SETUP, decoded_utf8, read_utf8
from matches.record import entry_yaml, proof_file
from matches.record.entries import FORMAT, opening_entry, receipt_for
from matches.record.entry_checks import shape_fault
from matches.record.entry_types import Entry
from rules.events import Refusal

_ENTRY_START = re.compile(r"^(?=-(?: |$))", re.MULTILINE)
START_LENGTH = 16 * 1024
_ENTRIES = re.compile(r"""\bentries["']? *:""")
_FIRST_ENTRY = re.compile(r"""\bkind["']? *: *["']?new\b""")
_KEY = re.compile(r"""\bkey["']? *: *["']?[0-9a-f]{64}""")
_TRANSCRIPT = re.compile(r'\A\s*(?:transcript:|\{\s*"format": *"dmhost-export")')
_SIGNED = re.compile(r"""^  receipt: (["']?)[0-9a-f]{64}\1$""", re.MULTILINE)


class Altered(Refusal):
    """The chain of receipts does not hold."""

    def __init__(self, entry: int, how: str) -> None:
        super().__init__("illegal", f"The record was altered at entry {entry}: {how}.")
        self.entry, self.how = entry, how


@dataclass
class Record:
    id: str
    entries: list[Entry] = field(default_factory=list)
    texts: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)


def entry_text(entry: Entry) -> str:
    if text := entry_yaml.written(entry):
        return text
    return yaml_text.dump([entry])


def read_record(path: Path) -> Record:
    return parse_record(read_utf8(path, LARGEST_RECORD), str(path))


def parse_record(text: str, source: str) -> Record:
    """The record in a text, or a Refusal if its chain does not hold. It is parsed entry by entry, to save memory."""
    _refuse_other_kinds_of_file(text, source)
    head, *chunks = _ENTRY_START.split(without_trailing_spaces(text))
    top = _top_level_keys(head, source)
    if top.get("entries") is None and chunks and top.get("match") is not None:
        record = Record(str(top["match"]))
        is_torn = not _SIGNED.search(chunks[-1]) and len(chunks) > 1
        for chunk in chunks[:-1] if is_torn else chunks:
            _add(record, _entry(chunk, len(record.entries)), chunk.rstrip("\n") + "\n")
        if is_torn:
            record.warnings.append(f"The last entry of {source}, number {len(chunks) - 1}, was torn and is left out.")
        return record
    # Another program has laid the file out in its own way.
    return _record_of(_top_level_keys(text, source) if chunks else top, source)


def read_record_or_proof(path: Path) -> Record:
    text = read_utf8(path, LARGEST_RECORD)
    if not proof_file.is_proof(text):
        return parse_record(text, str(path))
    if not isinstance(found := proof_file.record_in(text), dict):
        raise Refusal("usage", f"{path} is a proof, but is damaged or cut short.")
    return _record_of(found, str(path))


def _record_of(top: dict[str, Any], source: str) -> Record:
    if not isinstance(top.get("entries"), list) or not top["entries"] or top.get("match") is None:
        raise Refusal("usage", f"{source} is not a dmhost record: it has no match id or no entries.")
    record = Record(str(top["match"]))
    for entry in top["entries"]:
        _add(record, entry, None)
    return record


def without_trailing_spaces(text: str) -> str:
    """The text without the spaces that editors leave at the ends of lines."""
    return "\n".join(line.rstrip(" \t") for line in text.rstrip("\0").split("\n"))


def is_record_file(path: Path) -> bool:
    """Whether the file begins like a record. Nothing in it is verified."""
    try:
        with path.open("rb") as file:
            start = decoded_utf8(file.read(START_LENGTH))
    except OSError:
        return False
    return bool(_ENTRIES.search(start) and _FIRST_ENTRY.search(start))


def _refuse_other_kinds_of_file(text: str, source: str) -> None:
    """YAML is slow to read, so a large file of another kind is turned away before that is tried."""
    if _TRANSCRIPT.search(text[:START_LENGTH]):
        raise _only_a_transcript(source)
    if proof_file.is_proof(text):
        raise Refusal("usage", f"{source} is a proof: it is not a backup. `dmhost verify` checks it.")
    begins_as_record = _ENTRIES.search(text[:START_LENGTH]) and _KEY.search(text[: 2 * LARGEST_SETUP])
    if len(text) > START_LENGTH and not begins_as_record:
        raise Refusal("usage", f"{source} is not a dmhost record: it has no match id or no entries.")


def _only_a_transcript(source: str) -> Refusal:
    return Refusal("usage", f"{source} is a transcript: it is not a backup. Ask for a file from `dmhost backup`.")


def _top_level_keys(text: str, source: str) -> dict[str, Any]:
    try:
        top = yaml_text.load(text, LARGEST_RECORD)
    except yaml_text.YamlFault as fault:
        raise Refusal("usage", f"{source} cannot be read as a record: {fault}.") from None
    if isinstance(top, dict) and ("transcript" in top or top.get("format") == "dmhost-export"):
        raise _only_a_transcript(source)
    return top if isinstance(top, dict) else {}


def _entry(chunk: str, number: int) -> Any:
    if usual := entry_yaml.read(chunk):
        return usual
    try:
        found = yaml_text.load(chunk, LARGEST_RECORD)
    except yaml_text.YamlFault as fault:
        raise Altered(number, f"its line {fault.line or 1} cannot be read ({fault.problem})") from None
    return found[0] if isinstance(found, list) else None


def _add(record: Record, entry: Any, text: str | None) -> None:
    """Append an entry once its number, shape and receipt are checked."""
    number = len(record.entries)
    if number == 0 and isinstance(entry, dict) and isinstance(entry.get("format"), int) and entry["format"] > FORMAT:
        raise Refusal("storage", "This record was written by a newer dmhost. Upgrade to open it.")
    if isinstance(entry, dict) and isinstance(entry.get("entry"), int) and entry["entry"] != number:
        raise Altered(number, f"entry {str(entry['entry'])[:20]} stands in its place, so one was dropped or moved")
    if fault := shape_fault(entry, number):
        raise Altered(number, fault)
    key = opening_entry(record.entries)["key"] if number else entry["key"]
    previous = record.entries[-1]["receipt"] if number else ""
    if receipt_for(key, previous, entry) != entry["receipt"]:
        raise Altered(number, "it does not match its receipt")
    record.entries.append(entry)
    record.texts.append(text or entry_text(entry))
