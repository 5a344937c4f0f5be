"""What to ask the host about a cast sheet, so that they need not edit it or write a setup."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any, get_args

from rules.games.social_stratego.cast import PUBLISHED_CATEGORIES, likely_categories
from rules.games.social_stratego.results import Kind, is_missing, quoted, read_results
from rules.games.social_stratego.spreadsheet import Column, Found, find_table
from rules.games.social_stratego.words import spoken
from rules.setup import Question
from rules.wording import listed

UNUSED = "unused"
KINDS = {
    "place": "Placements, where 1 is the best",
    "time": "Times, where the shortest is the best",
    "high": "Scores, where the highest is the best",
    "low": "Scores, where the lowest is the best",
    UNUSED: "It is no category: leave it out",
}
MISSING = {"last": "Rank them last", "refuse": "I will fill them in"}


def clarified(given: Mapping[str, Any], answers: Mapping[str, str]) -> tuple[dict[str, Any], list[Question]]:
    setup, questions = dict(given), []
    try:
        found = find_table(given.get("cast"), ())
    except ValueError:
        return setup, []
    columns = likely_categories(found)
    if not given.get("categories"):
        asked = {column: _about(column, found) for column in columns if _is_doubtful(column, columns, found)}
        kinds = {column: answers.get(asked[column].text, "auto") if column in asked else "auto" for column in columns}
        questions, columns = list(asked.values()), [column for column in columns if kinds[column] != UNUSED]
        # Naming the categories also sets aside any notes in a column with no heading.
        if set(kinds.values()) != {"auto"} or any("no heading" in fault for fault in found.faults):
            setup["categories"] = {column.heading: kinds[column] for column in columns}
    else:
        columns = [column for column in columns if spoken(column.heading) in spoken(str(given["categories"]))]
    if "missing" not in given and any(is_missing(text) for column in columns for text in _cells(column, found)):
        questions.append(Question("Some members have a blank or a DNF. What should it count as?", MISSING))
        setup |= {"missing": answers[questions[-1].text]} if questions[-1].text in answers else {}
    return setup, questions


def _cells(column: Column, found: Found) -> list[str]:
    return [row.cells.get(column, "") for row in found.rows]


def _is_doubtful(column: Column, columns: Sequence[Column], found: Found) -> bool:
    """It may be a spare column, or hold scores and not placements."""
    may_be_spare = len(columns) > len(PUBLISHED_CATEGORIES)
    if may_be_spare and spoken(column.heading) not in map(spoken, PUBLISHED_CATEGORIES):
        return True
    texts = _cells(column, found)
    results = read_results(texts, "auto")
    if results.faults:
        return results.is_hopeless or not read_results(texts, "high").faults
    written = [rank for rank, text in zip(results.ranks, texts, strict=True) if not is_missing(text)]
    return min(written) > 1 or max(written) > len(texts)


def _about(column: Column, found: Found) -> Question:
    texts = _cells(column, found)
    fitting = [kind for kind in get_args(Kind)[1:] if not read_results(texts, kind).faults]
    if not any(":" in text for text in texts) and {"time", "low"} <= set(fitting):
        fitting.remove("time")
    examples = listed([quoted(text) for text in texts if text][:3]) or "nothing"
    return Question(f"What is in {column}? It begins with {examples}.", {k: KINDS[k] for k in (*fitting, UNUSED)})
