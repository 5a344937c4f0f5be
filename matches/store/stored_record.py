"""Checking that the database's two copies of a match, and its record file, all agree."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import zip_longest
from pathlib import Path

from matches.files.text_files import LARGEST_RECORD, read_utf8
from matches.record.entries import header
from matches.record.entry_types import Entry
from matches.record.record_file import Altered, Record, parse_record, read_record
from matches.store.archive import Archive
from matches.store.record_copies import RecordAhead


def stored_record(archive: Archive, match_id: str) -> Record:
    """A match as the database holds it, once its chain, its YAML texts and its file are all found to agree."""
    entries, texts = archive.entries(match_id)
    path = archive.record_path(match_id)
    whole = header(match_id) + "".join(texts)
    record = parse_record(whole, str(archive.db.path))
    for number, (from_json, from_yaml) in enumerate(zip_longest(entries, record.entries)):
        if from_json != from_yaml:
            raise Altered(number, "the database's two copies of it differ")
    found = read_utf8(path, LARGEST_RECORD) if path.exists() else ""
    if found != whole and whole.startswith(found):
        record.warnings.append(f"{path} is missing or cut short. `dmhost repair`, or the next entry, writes it anew.")
    elif found != whole:
        record.warnings += _compared(path, entries)
    return record


def _compared(path: Path, entries: Sequence[Entry]) -> list[str]:
    """A warning about a file that was edited harmlessly, or a Refusal if its entries differ."""
    mend = "The database's own copy is whole, and `dmhost repair` writes the file anew"
    try:
        filed = read_record(path).entries
    except Altered as altered:
        raise Altered(altered.entry, f"in {path}, {altered.how}. {mend}") from None
    for ours, theirs in zip(entries, filed, strict=False):
        if ours["receipt"] != theirs["receipt"]:
            raise Altered(ours["entry"], f"{path} has another entry there, with the chain rebuilt. {mend}")
    if len(filed) > len(entries):
        raise RecordAhead(path)
    return [f"{path} has been edited, but no entry in it was changed. {mend}."]
