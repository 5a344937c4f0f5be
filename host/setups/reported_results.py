"""The results of matches that were hosted elsewhere, one at a time or from a sheet."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping
from pathlib import Path

from host.setups.spreadsheets import read_table
from matches.dates import checked_date
from matches.entry_types import NewFields
from matches.match import opening_fields
from matches.names import checked_detail, checked_id, checked_names, name_key
from matches.people import People
from matches.players import seat_named
from rules import catalogue
from rules.events import Refusal
from rules.seats import Pair
from rules.wording import listed

NEEDED = ("game", "dmo", "ec", "winner", "date")
HEADINGS = (*NEEDED, "id", "season", "episode", "score")
MOST_FAULTS = 30

_NUMBER = r"([-−]?[0-9]{1,9}(?:[.,]5)?)"
_SCORE = re.compile(rf"'?{_NUMBER} *(?:[-–—:]|to) *{_NUMBER}")

Result = tuple[str, NewFields]
"""With the id that was given for it, if any."""


def result_in(given: Mapping[str, str], people: People, other_dates: Iterable[str] = ()) -> Result:
    if missing := [key for key in NEEDED if not given.get(key, "").strip()]:
        raise Refusal("usage", f"It has no {listed(missing, 'or')}.")
    names = checked_names(Pair(people.named(given["dmo"]).name, people.named(given["ec"]).name))
    winner = seat_named(people.named(given["winner"]).name, names)
    if winner is None:
        raise Refusal("usage", f"The winner, “{given['winner'][:40]}”, must be {names.dmo} or {names.ec}.")
    title = checked_detail("game", given["game"])
    known = (
        game for game in catalogue.shipped_ids() if name_key(title) in (game, name_key(catalogue.page(game).title))
    )
    game = next(known, "")
    setup = {"title": catalogue.page(game).title if game else title, "game": game, "winner": winner.value}
    # A spreadsheet may save 4 as 4.0.
    details = {key: re.sub(r"^(\d+)[.,]0+$", r"\1", given.get(key, "").strip()) for key in ("season", "episode")}
    date = checked_date(given["date"], other_dates)
    fields = opening_fields(catalogue.REPORTED, names, setup | _scores(given.get("score", "")), date=date, **details)
    return (given.get("id") and checked_id(given["id"])) or "", fields


def _scores(text: str) -> dict[str, float]:
    if not text.strip():
        return {}
    if not (found := _SCORE.fullmatch(text.strip())):
        advice = "A spreadsheet may have turned it into a date: there, write 3 to 1"
        raise Refusal("usage", f"“{text[:20]}” is no score. Write the DMO's and the EC's, such as 3-1. {advice}.")
    numbers = (float(part.replace("−", "-").replace(",", ".")) for part in found.groups())
    return {key: int(n) if n.is_integer() else n for key, n in zip(("dmo_score", "ec_score"), numbers, strict=True)}


def results_in_sheet(path: Path, season: str, people: People) -> list[Result]:
    """Every row, or a refusal that names every faulty one. Other columns are left alone."""
    rows = [(number, row) for number, row in enumerate(read_table(path), 1) if any(row)]
    headed = next((at for at, (_, row) in enumerate(rows) if len({*map(_heading, row)} & {*NEEDED}) > 2), None)
    headings = [] if headed is None else list(map(_heading, rows[headed][1]))
    if missing := [key for key in NEEDED if key not in headings]:
        raise Refusal("usage", f"{path} has no column headed {listed(missing, 'or')}. Use {listed(HEADINGS)}.")
    if doubled := [key for key in HEADINGS if headings.count(key) > 1]:
        raise Refusal("usage", f"{path} has two columns headed {doubled[0]}.")
    given = {number: dict(zip(headings, row, strict=False)) for number, row in rows[(headed or 0) + 1 :]}
    dates, results, faults = {row.get("date", "") for row in given.values()}, [], []
    for number, row in given.items():
        try:
            results.append(result_in(row | {"season": row.get("season") or season}, people, dates))
        except Refusal as refusal:
            faults.append(f"Row {number}: {refusal.message}")
    if faults or not results:
        raise Refusal(
            "usage", "\n".join([f"Nothing was recorded from {path}.", *(faults[:MOST_FAULTS] or ["It has no rows."])])
        )
    return results


def _heading(text: str) -> str:
    return text.lower().strip(" -:*")
