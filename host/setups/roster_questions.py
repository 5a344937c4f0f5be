"""What to ask the host about a roster, so that they need not edit its sheet or write a setup."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple, get_args

from host.setups.roster_sheets import with_roster
from rules.rosters.placements import Kind, is_missing, quoted, read_results
from rules.rosters.roster import Column, Roster, as_roster, heading_key
from rules.setup import Setup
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


class Question(NamedTuple):
    """Something about a host's file that only they can know."""

    text: str
    choices: Mapping[str, str]
    """Each answer, with what it means."""


def clarified(
    model: type[Setup], given: Mapping[str, Any], answers: Mapping[str, str]
) -> tuple[dict[str, Any], list[Question]]:
    """The unchecked setup with the answers worked in, and every question about it. Answers are by question text."""
    setup, keys = dict(given), model.roster_keys
    if keys is None:
        return setup, []
    try:
        roster = as_roster(with_roster(model, setup | {keys.columns: None}).get(keys.roster), columns_are_named=False)
    except ValueError:
        return setup, []
    questions = []
    columns = roster.likely_columns(len(keys.usual_columns))
    if named := given.get(keys.columns):
        columns = [column for column in columns if heading_key(column.heading) in heading_key(str(named))]
    else:
        kinds = dict.fromkeys(columns, "auto")
        for column in columns:
            if _may_be_spare(column, columns, keys.usual_columns) or _may_hold_scores(roster.cells(column)):
                questions.append(_about(column, roster))
                kinds[column] = answers.get(questions[-1].text, "auto")
        columns = [column for column in columns if kinds[column] != UNUSED]
        # Naming the columns also sets aside any notes in one with no heading.
        if set(kinds.values()) != {"auto"} or any("no heading" in fault for fault in roster.faults):
            setup[keys.columns] = {column.heading: kinds[column] for column in columns}
    if keys.missing not in given and any(is_missing(text) for column in columns for text in roster.cells(column)):
        questions.append(Question("Some members have a blank or a DNF. What should it count as?", MISSING))
        if questions[-1].text in answers:
            setup[keys.missing] = answers[questions[-1].text]
    return with_roster(model, setup), questions


def _may_be_spare(column: Column, columns: Sequence[Column], usual: Sequence[str]) -> bool:
    return len(columns) > len(usual) and heading_key(column.heading) not in map(heading_key, usual)


def _may_hold_scores(texts: Sequence[str]) -> bool:
    """Whether a column does not look like placements or times: nobody is first, or a place is past the last."""
    results = read_results(texts, "auto")
    if results.faults:
        return results.is_hopeless or not read_results(texts, "high").faults
    written = [rank for rank, text in zip(results.ranks, texts, strict=True) if not is_missing(text)]
    return min(written) > 1 or max(written) > len(texts)


def _about(column: Column, roster: Roster) -> Question:
    texts = roster.cells(column)
    fitting = [kind for kind in get_args(Kind)[1:] if not read_results(texts, kind).faults]
    if not any(":" in text for text in texts) and {"time", "low"} <= set(fitting):
        fitting.remove("time")
    examples = listed([quoted(text) for text in texts if text][:3]) or "nothing"
    return Question(f"What is in {column}? It begins with {examples}.", {k: KINDS[k] for k in (*fitting, UNUSED)})
