"""Exports for programs and spreadsheets: YAML, JSON and CSV."""

from __future__ import annotations

import json
from collections.abc import Iterator, Sequence
from pathlib import Path

from host.exports.account import Account
from host.exports.job import Job
from host.exports.markup import csv_text
from matches.files import yaml_text
from matches.files.text_files import atomic_file, set_aside
from matches.record.names import name_key
from matches.record.record_file import is_record_file
from matches.record.reported import game_titled
from matches.store.record_copies import read, relation
from rules.seats import View

VERSION = 1
NOT_A_BACKUP = "This is one view of the match. It is not a backup, and cannot be imported."
MATCH_COLUMNS = ("match", "game", "season", "title", "dmo", "ec", "winner", "cause", "void")
TURN_COLUMNS = ("step", "entry", "at", "turn", "kind", "player", "line", "move", "took", "stands", "corrected", "text")
LATER_COLUMNS = ("episode", "date", "reported", "host", "at_time_zone", "game_title", "receipt")
COLUMNS = (*MATCH_COLUMNS, *TURN_COLUMNS, "dmo_score", "ec_score", "rulings", *LATER_COLUMNS)
"""New columns go at the end, so that no script's column moves."""


def write_yaml(job: Job, path: Path) -> list[Path]:
    # Every path is checked before any is written.
    files = [job.file_for(match_id, path, "yaml", name_key(job.view) == View.HOST) for match_id in job.ids]
    if name_key(job.view) != View.HOST:
        job.warnings.append(f"{NOT_A_BACKUP} For the record itself, add --as host.")
    for target, (match, view) in zip(files, job.matches(), strict=True):
        if is_record_file(target) and relation(read(target), match.record) not in ("behind", "resaved"):
            kept = set_aside(target, "replaced").name
            job.warnings.append(f"{target} held entries that this archive lacks, so it is kept as {kept}.")
        with atomic_file(target, durable=view is View.HOST) as file:
            if view is View.HOST:
                file.write(match.record)
                continue
            data = Account(match.id, match.timeline, view).data()
            turns = data.pop("turns")
            file.write(f"{yaml_text.dump({'transcript': NOT_A_BACKUP, **data})}turns:\n".encode())
            file.writelines(yaml_text.dump([turn]).encode() for turn in turns)
    return files


def write_json(job: Job, path: Path) -> list[Path]:
    path = job.one_file(path, "json")
    with atomic_file(path) as file:
        file.write(b'{"format": "dmhost-export", "version": %d, "matches": [\n' % VERSION)
        for number, account in enumerate(job.accounts()):
            file.write((b",\n" if number else b"") + json.dumps(account.data(), ensure_ascii=False, indent=1).encode())
        file.write(b"\n]}\n")
    return [path]


def write_csv(job: Job, path: Path) -> list[Path]:
    path = job.one_file(path, "csv")
    with atomic_file(path) as file:
        # Without the byte order mark, Excel reads the file in the machine's own code page.
        file.write(csv_text([COLUMNS]).encode("utf-8-sig"))
        file.writelines(csv_text(_rows(account)).encode() for account in job.accounts())
    return [path]


def _rows(account: Account) -> Iterator[Sequence[object]]:
    data = account.data()
    about = data | data["players"] | {"match": account.id, "game": _game_cell(account)}
    for turn in data["turns"]:
        scores = turn["scores"] or {}
        cells = about | turn
        cells |= {
            "at": turn["at"].replace("T", " ").rstrip("Z"),
            "at_time_zone": "UTC",
            "dmo_score": scores.get("dmo"),
            "ec_score": scores.get("ec"),
            "rulings": " ".join(account.ruling_lines()) if turn["step"] == 0 else "",
        }
        yield [cells.get(column) for column in COLUMNS]


def _game_cell(account: Account) -> str:
    """The game's id, unless that stands for many games, as with a host's own game or a reported one."""
    if account.is_reported:
        return game_titled(account.game_title) or account.game_title
    game_id = account.timeline.game_id
    return game_id if not account.timeline.now.game.host_judges else account.game_title
