"""Writing a proof. The page is given only the hashed entries, so it can tell nothing that they do not hold."""

from __future__ import annotations

import re
from base64 import b64encode
from collections.abc import Iterator, Sequence
from functools import cache
from hashlib import sha256
from importlib.resources import files
from pathlib import Path

from jinja2 import Environment, StrictUndefined, Template

from host import archives
from host.exports.account import Account
from host.exports.job import Job
from host.posts import pictures
from host.setups.looks import look_of
from matches.files.text_files import write_atomically
from matches.record.entries import Details
from matches.record.entry_types import Entry, act_of
from matches.record.names import name_key
from matches.record.proof_file import record_element
from matches.store.archive import Archive
from matches.store.stored_record import stored_record
from rules.events import Refusal
from rules.seats import View

SUFFIX = "proof.html"
SCRIPTS = ("chain.js", "telling.js", "page.js")


def write(job: Job, path: Path) -> list[Path]:
    if name_key(job.view) not in (View.PUBLIC, View.SPECTATOR, View.HOST):
        raise Refusal("usage", "A proof is one page for both players, and holds everything. Leave out --as.")
    finished = [row["id"] for row in job.rows if row["winner"] and (job.is_single or not row["reported"])]
    if not finished:
        raise _not_finished()
    if left_out := [match_id for match_id in job.ids if match_id not in finished]:
        job.warnings.append(f"These are in play or were only reported, and have no proof: {', '.join(left_out)}.")
    targets = [job.file_for(match_id, path, SUFFIX) for match_id in finished]
    job.show_first([line for match_id in finished for line in private_matter(job.archive, match_id)])
    for match_id, target in zip(finished, targets, strict=True):
        write_atomically(target, proof_of(job.archive, match_id, job.draws).encode())
    return targets


def private_matter(archive: Archive, match_id: str) -> list[str]:
    """What the host should read before sharing the proof: all that both players may not have seen."""
    entries = _finished_entries(archive, match_id)
    setup = "the game's script, the whole setup" if "script" in entries[0] else "the whole setup"
    whole = f"The proof of {match_id} holds everything: the seed, {setup}, and every secret and sealed move."
    return [whole, *_private_lines(entries)]


def proof_of(archive: Archive, match_id: str, draws: bool = True) -> str:
    entries = _finished_entries(archive, match_id)
    match = archives.open_match(archive, match_id, allow_text_only=True)
    timeline, board = match.timeline.until(len(entries) - 1), b""
    if draws and not timeline.text_only:
        board = pictures.png_of(pictures.bare_frame(timeline, timeline.now.position, View.SPECTATOR), look_of(match))
    return page_text(match_id, entries, board, Account(match_id, timeline, View.SPECTATOR).ruling_lines())


def page_text(match_id: str, entries: Sequence[Entry], board: bytes = b"", rulings: Sequence[str] = ()) -> str:
    # The page is one file, so its modules are joined.
    script = "".join(re.sub(r"^import .*\n|^export ", "", _asset(name), flags=re.MULTILINE) for name in SCRIPTS)
    return _template().render(
        record=record_element(match_id, entries),
        board=b64encode(board).decode(),
        rulings=rulings,
        style=_asset("page.css"),
        script=script,
        script_hash=b64encode(sha256(script.encode()).digest()).decode(),
    )


def _finished_entries(archive: Archive, match_id: str) -> list[Entry]:
    entries = stored_record(archive, match_id).entries
    if not entries[-1]["over"]:
        raise _not_finished()
    return entries


def _not_finished() -> Refusal:
    return Refusal("usage", "A proof holds every secret, so it is made only of a match that has a winner.")


def _private_lines(entries: Sequence[Entry]) -> Iterator[str]:
    details = Details.of(entries)
    for entry in entries:
        if entry["kind"] == "note":
            yield f"Entry {entry['entry']}, a note: {entry['text']}"
        elif entry["kind"] == "say" and "seat" in entry:
            yield f"Entry {entry['entry']}, to {details.name(entry['seat'])} alone: {entry['text']}"
        elif entry["kind"] == "say":
            # It may have been skipped or taken back before it was posted, and so may a reason.
            yield f"Entry {entry['entry']}, for the room: {entry['text']}"
        elif entry["kind"] == "edit" and "players" in entry:
            yield f"Entry {entry['entry']}, a rename: the earlier entries still have the old name."
        elif entry["kind"] == "refusal":
            yield f"Entry {entry['entry']}, from {details.name(entry['seat'])}, not accepted: {entry['text']}"
        elif re.search(r"/picture\b|^/fix +setup\b", line := entry.get("line", "")):
            # These may name a folder on the host's computer.
            yield f"Entry {entry['entry']}, as you typed it: {line}"
        elif reason := entry.get("reason") or ((act := act_of(entry)) and act.get("reason")):
            yield f"Entry {entry['entry']}, your reason: {reason}"


@cache
def _template() -> Template:
    jinja = Environment(autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True)
    return jinja.from_string(_asset("page.html"))


def _asset(name: str) -> str:
    return (files("host.exports.proof") / name).read_text(encoding="utf-8")
