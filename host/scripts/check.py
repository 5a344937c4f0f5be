"""`dmhost check` for a script: its examples, random matches and the search for leaks."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field
from itertools import count, cycle
from random import Random
from typing import Any, NamedTuple

from host.errors import as_refusal
from host.scripts import examples, leaks
from host.scripts.trials import MOST_LINES, Budget, Finding, Trial, random_act
from host.setups import script_files
from rules import catalogue
from rules.chance import Chance
from rules.events import Ambiguous
from rules.script_id import ScriptId
from rules.scripts.faults import OverLimit, ScriptFault, quoted_line
from rules.seats import Pair, named
from rules.wording import counted, listed

TIME_OUT_SHARES = (0, 0.1, 0, 0.5, 0.02, 1)
"""For each match in turn."""
OFFERS_READ_FOR_A_LINE = 25
LINES_OF_A_FIRST_MATCH = 200
"""Even the quick check plays so many, however costly each is."""
MOST_FINDINGS = 10
MOST_LINES_SHOWN = 40


class Effort(NamedTuple):
    matches: int
    steps: int
    """For the random matches. The search for leaks gets as many again."""
    seconds: float


QUICK = Effort(matches=8, steps=400, seconds=3)
WHOLE = Effort(matches=100, steps=6000, seconds=45)


@dataclass
class Report:
    findings: list[Finding] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    """What is no fault, but is worth knowing."""
    examples: int = 0
    matches: int = 0
    ended: int = 0
    lines: int = 0
    twins: int = 0

    @property
    def faults(self) -> list[str]:
        """Each finding in words, with its match."""
        return [finding.message + _with_match(finding) for finding in self.findings]

    def add(self, finding: Finding | None) -> None:
        """Of each fault, the shortest match is kept."""
        if finding is None:
            return
        same = [each for each in self.findings if each[:2] == finding[:2]]
        if same and len(finding.match) < len(same[0].match):
            self.findings[self.findings.index(same[0])] = finding
        elif not same and len(self.findings) < MOST_FINDINGS:
            self.findings.append(finding)

    def claims(self) -> str:
        """No more than was checked."""
        played = f"{counted(self.matches, 'random match', 'random matches')} ({self.ended} of them to the end)"
        twins = [f"{counted(self.twins, 'pair')} of matches that differ in a secret"] if self.twins else []
        return f"It tried {listed([counted(self.examples, 'example'), played, *twins])}."

    def plain(self) -> dict[str, Any]:
        return vars(self) | {"faults": self.faults, "findings": [each._asdict() for each in self.findings]}


def check_script(game_id: ScriptId, setup: Mapping[str, Any] | None = None, effort: Effort = WHOLE) -> Report:
    """`setup` is for the random matches. An example has its own."""
    report, budget = Report(), Budget(effort.steps, effort.seconds)
    try:
        catalogue.game_class(game_id)
        declared = examples.examples_of(game_id)
    except ScriptFault as fault:
        report.add(Finding("fault", fault.line, fault.message))
        return report
    checker = _RandomPlay(game_id, setup or {}, report, budget)
    checker.play_matches(effort)
    if not checker.has_hit_a_limit:
        budget = Budget(effort.steps, effort.seconds)
        for example in (example for example in declared if not budget.is_out_of_time):
            report.examples += 1
            report.add(examples.fault_of(game_id, example))
        checker.look_for_leaks(budget, 3 * effort.matches)
    if not declared:
        report.notes.append(
            "It has no example. Write one for each way to win: only they can show that a rule is right."
        )
    report.findings.sort(key=lambda finding: finding.line)
    return report


class _RandomPlay:
    def __init__(self, game_id: ScriptId, setup: Mapping[str, Any], report: Report, budget: Budget) -> None:
        self.game_id, self.setup, self.report, self.budget = game_id, setup, report, budget
        self.trials: list[Trial] = []
        self.has_hit_a_limit = False
        self._offers_read: set[str] = set()
        self._offers_read_by_line = Counter[int]()

    def play_matches(self, effort: Effort) -> None:
        report, is_whole = self.report, effort is not QUICK
        for number, time_outs in zip(range(1, effort.matches + 1), cycle(TIME_OUT_SHARES)):
            # Before it is said that no match ends, each kind of play is tried to the full length.
            must_go_on = is_whole and not (report.ended or report.findings) and number <= len(TIME_OUT_SHARES)
            if self.has_hit_a_limit or self.budget.is_out_of_time or (self.budget.is_spent and not must_go_on):
                break
            self._play(Trial(self.game_id.text, self.setup, Chance(f"check-{number}")), time_outs, is_whole)
        if self.budget.is_out_of_time:
            report.notes.append("Time ran out, so fewer matches were played than usual.")
        if not (report.ended or report.findings or is_whole):
            report.notes.append("No match was played to its end, so this does not show that the script runs.")
        longest = max(self.trials, key=lambda trial: len(trial.acts), default=None)
        if longest and len(longest.acts) >= MOST_LINES and not (report.ended or report.findings):
            line = longest.game.pause.line
            told = f"No random match ended, in {MOST_LINES:,} moves. One was still asking the question on line {line}."
            hint = "Give the game a last turn, as turns(dmo, 100) does, and say who wins then."
            message = "\n".join((told, quoted_line(self.game_id.text, line), hint))
            report.add(Finding("endless", line, message, longest.chance.seed, longest.lines()[:8]))
        self._note_missing_pictures()

    def _play(self, trial: Trial, time_outs: float, is_whole: bool) -> None:
        random, report = Random(trial.chance.seed), self.report
        report.matches += 1
        try:
            trial.begin(self.budget)
            while not trial.game.outcome and len(trial.acts) < MOST_LINES:
                goes_on = is_whole or (report.matches == 1 and len(trial.acts) < LINES_OF_A_FIRST_MATCH)
                if (self.budget.is_out_of_time if goes_on else self.budget.is_spent) or self._is_ambiguous(trial):
                    break
                if (act := random_act(trial.game, random, time_outs)) is None:
                    note = f"No legal move was found for line {trial.game.pause.line}, whose check refuses most."
                    report.notes += [note] * (note not in report.notes)
                    break
                trial.play(act, self.budget)
            report.ended += bool(trial.game.outcome)
        except ScriptFault as fault:
            self.has_hit_a_limit |= isinstance(fault, OverLimit) or not trial.positions
            message = named(fault.message, Pair("dmo", "ec"))
            report.add(Finding("fault", fault.line, message, trial.chance.seed, trial.lines()))
        except Ambiguous as refusal:
            self._add_two_readings(trial, refusal.message)
        report.lines += len(trial.acts)
        del trial.acts[max(0, len(trial.positions) - 1) :]
        self.trials += [trial] if trial.positions else []

    def _is_ambiguous(self, trial: Trial) -> bool:
        pause = trial.game.pause
        assert pause.asking
        for holder, options in pause.asking.options.items():
            if options in self._offers_read or self._offers_read_by_line[pause.line] >= OFFERS_READ_FOR_A_LINE:
                continue
            self._offers_read.add(options)
            self._offers_read_by_line[pause.line] += 1
            offer = pause.offer(holder)
            if why := not offer.is_plain and next(filter(None, map(offer.doubt_about, offer.sample(Random(0)))), ""):
                self._add_two_readings(trial, why)
                return True
        return False

    def _add_two_readings(self, trial: Trial, why: str) -> None:
        line = trial.game.pause.line
        hint = "Put a word between two several()s, and let no two options be written alike."
        parts = (f"A move for the question on line {line} has two readings. {why}", quoted_line(trial.text, line), hint)
        message = named("\n".join(parts), Pair("dmo", "ec"))
        self.report.add(Finding("ambiguous", line, message, trial.chance.seed, trial.lines()))

    def _note_missing_pictures(self) -> None:
        folder = script_files.FOLDERS.get(self.game_id.text)
        posted = {e.picture_file for trial in self.trials for _, events in trial.positions for e in events}
        if folder and (missing := sorted(name for name in posted if name and not (folder / name).is_file())):
            self.report.notes.append(f"It posts pictures that are not beside it: {listed(missing[:20])}.")

    def look_for_leaks(self, budget: Budget, most_twins: int) -> None:
        if not self.trials or self.trials[0].game.script.is_open:
            return
        random = Random("leaks")
        for number in count():
            if budget.is_spent or number >= most_twins:
                break
            self.report.twins += 1
            self.report.add(leaks.leak_in(self.trials[number // 3 % len(self.trials)], random, budget))


def _with_match(finding: Finding) -> str:
    if not finding.match or finding.kind == "example":
        return ""
    lines = list(finding.match)
    if len(lines) > MOST_LINES_SHOWN:
        lines = [f"({len(lines) - MOST_LINES_SHOWN} earlier lines)", *lines[-MOST_LINES_SHOWN:]]
    return f"\nTo see it, start a match with --seed {finding.seed}, and enter: {' | '.join(lines)}"


def quick_check(game_id: ScriptId, setup: Mapping[str, Any]) -> tuple[str, list[str]]:
    """What a new match's host is told: a remark, and a warning for each fault."""
    try:
        report = check_script(game_id, setup, QUICK)
    except Exception as error:
        # The match has begun, so the host must not be told that it failed.
        return "", [f"The script could not be checked. {as_refusal(error).message}"]
    warnings = [f"The quick check found this. {fault}" for fault in report.faults]
    found = counted(len(report.findings), "fault") if report.findings else "no fault"
    advice = "Mend the script, and give: /fix setup script=FILE" if warnings else "`dmhost check` looks much harder."
    if not (report.ended or warnings):
        return f"The quick check played no match to its end. {report.claims()} {advice}", warnings
    return f"A quick check of the script found {found}. {report.claims()} {advice}", warnings
