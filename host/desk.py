"""A line's one way: it is read, judged, committed and drawn, and only then answered."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

from host import judge, posts
from host.answer import Answer
from host.clipboard import Clipboard
from host.clock import Clock
from host.dialects import DIALECTS
from host.faults import as_refusal
from host.judge import Verdict
from host.lines import Command, checked_line
from host.log import entry_summary
from host.outbox import Outbox
from host.settings import Settings
from matches.entries import Entry
from matches.match import Match, stamp
from matches.timeline import Timeline
from rules.events import Refusal
from rules.seats import Seat, View
from rules.wording import duration


class Desk:
    def __init__(self, match: Match, settings: Settings, draws: bool = True, stamp: str = "", chat: str = "") -> None:
        """`stamp` goes across every picture."""
        self.match, self.settings = match, settings
        chat = chat or (match.timeline.entries[0].get("chat", "") if match.timeline.entries else "")
        self.outbox = Outbox(match, DIALECTS.get(chat) or DIALECTS[settings.chat], draws, stamp)
        self.clipboard = Clipboard()

    @property
    def timeline(self) -> Timeline:
        return self.match.timeline

    def open(self, fields: Entry) -> Answer:
        """Make entry 0, or raise a Refusal."""

        def decide() -> Verdict:
            if self.timeline.entries or self.match.archive.record_path(self.match.id).exists():
                raise Refusal("usage", f"There is already a match “{self.match.id}”. Choose another --id.")
            return Verdict(fields, self.timeline.after(fields))

        return self._enter(decide, Answer())

    def amend(self, fields: Callable[[Timeline], Entry]) -> Answer:
        """Make an entry that changes nothing in the game, or raise a Refusal."""
        return self._enter(lambda: Verdict(fields(self.timeline), self.timeline.now), Answer())

    def answer(self, line: str) -> Answer:
        """Never raises: whatever goes wrong, the console must go on."""
        answer, known = Answer(), len(self.timeline.entries)
        try:
            line = checked_line(line)
            self._tell_of(self.match.catch_up(), answer)
            parsed = judge.parse(self.timeline, line) if line else None
            if parsed and judge.makes_entry(self.timeline, parsed):
                must_know = known if isinstance(parsed, Command) and parsed.name != "/note" else None
                return self._enter(lambda: self._judged(line, must_know), answer)
            if isinstance(parsed, Command):
                from host.asides import aside

                aside(self, parsed, answer)
        except Exception as error:
            refusal = as_refusal(error)
            return Answer(refusal, remarks=[refusal.advice] if refusal.advice else [], warnings=answer.warnings)
        return answer

    def _judged(self, line: str, must_know: int | None) -> Verdict:
        if must_know not in (None, len(self.timeline.entries)):
            raise Refusal(
                "stale", "Entries were made elsewhere. Read them, and give the command again if it still holds."
            )
        return judge.judge(self.timeline, line, lambda sent: self.outbox.clock().took(sent))

    def _enter(self, decide: Callable[[], Verdict], answer: Answer) -> Answer:
        with self.match.writing() as unseen:
            self._tell_of(unseen, answer)
            verdict = decide()
            entry = self.timeline.complete(stamp(self.settings.name) | verdict.fields, verdict.moment, verdict.events)
            self.match.append(entry, verdict.moment)
            answer.entry, answer.refusal = entry["entry"], verdict.refusal
            answer.remarks += filter(None, self._remarks(entry, verdict))
            if not posts.same_step(self.timeline, entry["entry"]):
                Clock.for_step(verdict.moment.game.waiting()).save(self.outbox.state)
            told = posts.posts_for(self.timeline, entry["entry"])
            answer.posts = {audience: self.outbox.dialect.whole(post) for audience, post in told.items()}
            answer.items = self.outbox.queue(entry["entry"], verdict)
            if any(item.held for item in answer.items):
                due = duration(self.outbox.clock().board_for or 0)
                answer.remarks.append(f"Hold the board until {due} of preparation remain.")
        self._write_files(answer)
        return answer

    def _write_files(self, answer: Answer) -> None:
        """The entry is safe by now, so a failure is only a warning, and nobody types a move twice."""
        try:
            answer.warnings += self.match.mend_files(Path(self.settings.mirror) if self.settings.mirror else None)
            for item in reversed(self.outbox.recent_pictures() if self.outbox.draws else []):
                path = self.outbox.draw(item)
                if item.entry == answer.entry:
                    answer.images = {item.audience: path, **answer.images}
        except Exception as error:
            answer.warnings.append(f"The entry is safe. {as_refusal(error).message}")

    def _remarks(self, entry: Entry, verdict: Verdict) -> Iterator[str]:
        if verdict.refusal:
            yield judge.other_players(self.timeline, Seat(entry["seat"]), entry["text"])
            yield verdict.refusal.advice or judge.enforce_advice(self.timeline, Seat(entry["seat"]))
            return
        yield from (event.text for event in verdict.events if event.to in (View.HOST, View.SPECTATOR))
        if entry["kind"] == "note":
            yield "Noted."
        elif entry["kind"] != "edit":
            yield from verdict.moment.game.hints()
        if entry["kind"] == "move" and "took" not in entry:
            yield self._lateness(entry)
        if entry["kind"] == "fix" and entry["how"] == "replace" and "took" not in entry["act"]:
            took = (target := self.timeline.entries[entry["target"]]).get("act", target).get("took")
            yield f"Entry {entry['target']} was timed at {took}s, and the new line has no time." if took else ""

    def _lateness(self, entry: Entry) -> str:
        seat, clock = Seat(entry["seat"]), self.outbox.clock()
        prompt = self.timeline.moments[-2].game.waiting().get(seat)
        if not (prompt and prompt.lateness_costs and clock.run_out):
            return ""
        ran = int(clock.elapsed())
        offer = f"/fix {entry['entry']} {seat} ({ran}s): {entry['move']}"
        return (
            f"No time was given, and the clock had run out, at {ran}s. If {seat} was late, give the true time: {offer}"
        )

    def _tell_of(self, unseen: Sequence[Entry], answer: Answer) -> None:
        answer.warnings += [f"Made elsewhere, by {entry['host']}: {entry_summary(entry)}" for entry in unseen]
