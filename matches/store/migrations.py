"""The database's schema. A migration is only ever added, and never rewrites an entry."""

import json
from typing import Any

from sqlite_utils import Database, Migrations

from matches.record.reported import reported_game

migrations = Migrations("dmhost")


@migrations(transactional=False)
def create_tables(db: Database) -> None:
    summary = dict.fromkeys(
        ("id", "game", "dmo", "ec", "season", "title", "started", "updated", "winner", "cause"), str
    )
    db.table("matches").create({**summary, "entry": int, "void": int, "dmo_score": int, "ec_score": int}, pk="id")
    db.table("matches").create_index(["started"])
    db.table("entries").create({"match": str, "entry": int, "json": str, "yaml": str}, pk=("match", "entry"))
    outbox = {"id": int, "match": str, "entry": int, "audience": str, "kind": str, "content": str}
    db.table("outbox").create({**outbox, "held": int, "since": int, "done": int}, pk="id")
    db.table("outbox").create_index(["match", "done"])
    db.table("desk").create({"match": str, "key": str, "value": str}, pk=("match", "key"))


@migrations(transactional=False)
def keep_deliveries_and_sizes(db: Database) -> None:
    db.execute("ALTER TABLE outbox RENAME COLUMN since TO outdated_by")
    for column, kind in (("tells", str), ("passing", int), ("about", str), ("fate", str)):
        db.table("outbox").add_column(column, kind)
    # Schema 1 did not tell a copied item from a skipped one, so neither may be quoted as delivered.
    db.execute("UPDATE outbox SET outdated_by = NULL, passing = 0, fate = iif(done, 'skipped', 'waiting')")
    db.execute("UPDATE outbox SET about = iif(entry < 0, 'explanation', 'entry')")
    entry_kind = (
        "(SELECT json_extract(json, '$.kind') FROM entries WHERE (match, entry) = (outbox.match, outbox.entry))"
    )
    db.execute(f"UPDATE outbox SET passing = 1 WHERE {entry_kind} = 'refusal'")
    # Nor did it note what a host had posted by hand, so whatever still waits may have gone out.
    db.execute(
        "INSERT INTO outbox (match, entry, audience, kind, content, held, done, tells, passing, about, fate) "
        "SELECT match, max(entry), audience, 'text', '', 0, 2, '[]', 0, 'entry', 'skipped' FROM outbox "
        "WHERE entry >= 0 AND NOT passing GROUP BY match, audience"
    )
    db.table("outbox").create_index(["match", "entry"])
    db.table("outbox").create_index(["match", "passing", "done"])
    # With each record's size at hand, a file that is ahead of the database is noticed without reading it.
    db.table("matches").add_column("size", int)
    db.execute("UPDATE matches SET size = (SELECT sum(length(CAST(yaml AS BLOB))) FROM entries WHERE match = id)")


@migrations(transactional=False)
def create_inbox(db: Database) -> None:
    message = {"match": str, "id": int, "seat": str, "place": str, "channel": int, "text": str, "sent": float}
    db.table("inbox").create({**message, "edited": int, "fate": str, "change": str}, pk=("match", "id"))
    db.table("inbox").create_index(["match", "fate"])


@migrations(transactional=False)
def keep_more_details(db: Database) -> None:
    for column in ("game_title", "episode", "date", "hosts"):
        db.table("matches").add_column(column, str, not_null_default="")
    db.table("matches").add_column("reported", int, not_null_default=0)
    entries = "FROM entries WHERE match = matches.id"
    title = f"SELECT json_extract(json, '$.setup.title') AS found {entries} AND found NOT NULL ORDER BY entry DESC"
    hosts = f"SELECT group_concat(name, ', ') FROM (SELECT DISTINCT json_extract(json, '$.host') AS name {entries})"
    db.execute(f"UPDATE matches SET game_title = coalesce(({title}), ''), hosts = coalesce(({hosts}), '')")
    db.execute("UPDATE matches SET date = substr(started, 1, 10)")
    db.table("matches").create_index(["date", "started"])


@migrations(transactional=False)
def mark_unusual_messages(db: Database) -> None:
    db.table("inbox").add_column("unusual", str, not_null_default="")


@migrations(transactional=False)
def follow_corrected_games(db: Database) -> None:
    """Schema 2 listed a reported match under the game that it first named, even after a correction."""
    for match_id, title in db.execute("SELECT id, game_title FROM matches WHERE reported").fetchall():
        db.execute("UPDATE matches SET game = ? WHERE id = ?", [reported_game(title), match_id])


@migrations(transactional=False)
def give_each_player_a_deadline(db: Database) -> None:
    """Until now a match had one clock, and the clocks of its last few steps for an undo to give back."""

    def deadlines(match: str, clock: dict[str, Any], before_entry: int) -> dict[str, Any]:
        last = "SELECT json FROM entries WHERE match = ? AND entry < ? ORDER BY entry DESC LIMIT 1"
        entries = [json.loads(text) for (text,) in db.execute(last, [match, before_entry])]
        waiting = entries[0]["waiting"] if entries else []
        is_exact, allowed, prepare = clock["posted"] is not None, clock["seconds"], clock["prepare"]
        started = clock["started"] and (clock["posted"] or clock["started"])
        if started and allowed is not None:
            # `/clock 60` left `posted` behind, and a fast computer's countdown promised as much more.
            allowed += max(0, round(clock["started"] - started))
        room_told = min(filter(None, (clock.get("prompted"), started)), default=None)
        deadline = {"first_allowed": allowed, "room_told": room_told, "started": started, "is_exact": is_exact}
        plain = {"players": dict.fromkeys(waiting, deadline), "paused_at": clock["paused"]}
        if prepare:
            board_for = clock["board_for"] if (clock["board_for"] or prepare) < prepare else None
            held = db.execute("SELECT 1 FROM outbox WHERE match = ? AND held AND done = 0", [match]).fetchone()
            preparation = {"seconds": prepare, "board_for": board_for, "began": started}
            plain["preparation"] = preparation | {"is_exact": is_exact, "waits_for_board": bool(board_for and held)}
        return plain

    kept = db.execute("SELECT match, key, value FROM desk WHERE key IN ('clock', 'clocks')").fetchall()
    for match, key, text in kept:
        if not (old := json.loads(text)):
            continue
        if key == "clock":
            key, new = "clock deadlines", json.dumps(deadlines(match, old, 2**31))
        else:
            earlier = [(entry, deadlines(match, clock, entry)) for entry, clock in old if clock]
            key, new = "clock earlier deadlines", json.dumps(earlier)
        db.execute("INSERT OR REPLACE INTO desk VALUES (?, ?, ?)", [match, key, new])
    db.execute("DELETE FROM desk WHERE key IN ('clock', 'clocks')")
    db.execute("UPDATE outbox SET about = 'clock', passing = 0 WHERE entry < 0 AND content LIKE 'The clock is %: %'")
