"""The SQLite export: tidy tables with keys, ready for Datasette."""

from __future__ import annotations

import json
from contextlib import closing
from pathlib import Path
from sqlite3 import OperationalError
from typing import Any

from sqlite_utils import Database

from host.exports.account import Account
from host.exports.job import Job
from matches.files.text_files import atomic_path
from matches.record.names import name_key
from rules.events import Refusal

SCHEMA = """
CREATE TABLE games (id TEXT PRIMARY KEY, title TEXT, designer TEXT);
CREATE TABLE players (id INTEGER PRIMARY KEY, name TEXT);
CREATE TABLE matches (
    id TEXT PRIMARY KEY, game TEXT REFERENCES games(id), game_title TEXT, season TEXT, title TEXT, started TEXT,
    view TEXT, dmo INTEGER REFERENCES players(id), ec INTEGER REFERENCES players(id),
    winner INTEGER REFERENCES players(id), cause TEXT, dmo_score INTEGER, ec_score INTEGER, void INTEGER, setup TEXT,
    episode TEXT, date TEXT, reported INTEGER
);
CREATE TABLE rulings (id INTEGER PRIMARY KEY, match TEXT REFERENCES matches(id), rule TEXT, source TEXT, text TEXT);
CREATE TABLE turns (
    id INTEGER PRIMARY KEY, match TEXT REFERENCES matches(id), step INTEGER, entry INTEGER, at TEXT, turn TEXT,
    kind TEXT, player INTEGER REFERENCES players(id), line TEXT, move TEXT, took INTEGER, stands INTEGER,
    corrected INTEGER, text TEXT, dmo_score INTEGER, ec_score INTEGER, host TEXT, receipt TEXT,
    UNIQUE (match, step)
);
CREATE TABLE events (
    id INTEGER PRIMARY KEY, turn INTEGER REFERENCES turns(id), audience TEXT, rule TEXT, text TEXT, cells TEXT
);
"""
_TURN_KEYS = (
    "step",
    "entry",
    "at",
    "turn",
    "kind",
    "line",
    "move",
    "took",
    "stands",
    "corrected",
    "text",
    "host",
    "receipt",
)
_MATCH_KEYS = (
    "id",
    "game",
    "game_title",
    "season",
    "title",
    "started",
    "view",
    "cause",
    "void",
    "episode",
    "date",
    "reported",
)


def write(job: Job, path: Path) -> list[Path]:
    path = job.one_file(path, "sqlite")
    try:
        _fill(job, path)
    except OperationalError as error:
        raise Refusal("storage", f"Cannot write {path}: {error}. Is its folder read-only, or its disk full?") from None
    return [path]


def _fill(job: Job, path: Path) -> None:
    with atomic_path(path) as draft, closing(Database(draft, execute_plugins=False)) as db:
        # The draft is thrown away if anything fails, so it needs no syncing.
        db.execute("PRAGMA synchronous = OFF")
        db.executescript(SCHEMA)
        players: dict[str, dict[str, Any]] = {}
        turns = 0
        for account in job.accounts():
            _add(db, account, players, turns)
            turns += len(account.turns)
        db.table("players").insert_all(players.values())
        db.index_foreign_keys()


def _add(db: Database, account: Account, players: dict[str, dict[str, Any]], turns_before: int) -> None:
    def player(name: str | None) -> int | None:
        return players.setdefault(name_key(name), {"id": len(players) + 1, "name": name})["id"] if name else None

    def scores(row: dict[str, Any]) -> dict[str, int | None]:
        return {f"{seat}_score": (row["scores"] or {}).get(seat) for seat in ("dmo", "ec")}

    data, page = account.data(), account.pages.get(account.timeline.game_id)
    game = {"id": data["game"], "title": page.title if page else data["game"], "designer": data["designer"]}
    db.table("games").insert(game, ignore=True)
    seats = {seat: player(name) for seat, name in (*data["players"].items(), ("winner", data["winner"]))}
    setup = json.dumps(data["setup"], ensure_ascii=False)
    db.table("matches").insert({key: data[key] for key in _MATCH_KEYS} | seats | scores(data) | {"setup": setup})
    db.table("rulings").insert_all(
        {"match": account.id, "rule": rule["id"], "source": rule["source"], "text": rule["text"]}
        for rule in data["rulings"]
    )
    numbered = list(enumerate(data["turns"], turns_before + 1))
    db.table("turns").insert_all(
        {"id": key, "match": account.id, "player": player(turn["player"])}
        | {k: turn.get(k) for k in _TURN_KEYS}
        | scores(turn)
        for key, turn in numbered
    )
    db.table("events").insert_all(
        {
            "turn": key,
            "audience": event["to"],
            "rule": event["rule"],
            "text": event["text"],
            "cells": " ".join(event["cells"]),
        }
        for key, turn in numbered
        for event in turn["events"]
    )
