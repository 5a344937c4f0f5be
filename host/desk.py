"""A line's one way: it is read, judged, committed and drawn, and only then answered."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence

from host import judge, posts
from host.answer import Answer
from host.clipboard import Clipboard
from host.dialects import DIALECTS
from host.faults import as_refusal
from host.judge import Verdict
from host.lines import Command, checked_line
from host.log import entry_summary
from host.outbox import MOST_LISTED, Outbox, described
from host.settings import Settings
from matches.archive import RECORD
from matches.copies import is_ahead
from matches.desk_state import NO_ENTRY, Item
from matches.entries import Entry
from matches.match import Match, stamp
from matches.slips import open_slip
from matches.timeline import Timeline
from rules import referee
from rules.events import Refusal
from rules.seats import Seat, View
from rules.wording import duration, listed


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
        answer, known = Answer(), self.timeline.entries[-1]["receipt"]
        try:
            line = checked_line(line)
            self._tell_of(self.match.catch_up(), answer)
            parsed = judge.parse(self.timeline, line) if line else None
            if parsed and judge.makes_entry(self.timeline, parsed):
                must_know = known if isinstance(parsed, Command) and parsed.name != "/note" else None
                if news := self.read_mirror():
                    answer.warnings += news
                    raise Refusal("stale", "A co-host has played on. Read their entries, and give the line again.")
                return self._enter(lambda: self._judged(line, must_know), answer)
            if isinstance(parsed, Command):
                from host.asides import aside

                aside(self, parsed, answer)
        except Exception as error:
            refusal = as_refusal(error)
            return Answer(refusal, remarks=[refusal.advice] if refusal.advice else [], warnings=answer.warnings)
        return answer

    def read_mirror(self) -> list[str]:
        """Take in what a co-host has added there, and say what it was."""
        mirror, answer = self.settings.mirror_folder, Answer()
        if mirror and is_ahead(path := mirror / self.match.id / RECORD, self.match.record):
            from matches.importing import import_file

            import_file(self.match.archive, path, self.match.id)
            self._tell_of(self.match.catch_up(), answer)
        return answer.warnings

    def _judged(self, line: str, must_know: str | None) -> Verdict:
        if must_know not in (None, self.timeline.entries[-1]["receipt"]):
            raise Refusal(
                "stale", "Entries were made elsewhere. Read them, and give the command again if it still holds."
            )
        return judge.judge(self.timeline, line, lambda sent: self.outbox.clock().took(sent), self.outbox.state.history)

    def _enter(self, decide: Callable[[], Verdict], answer: Answer) -> Answer:
        with self.match.writing() as unseen:
            self._tell_of(unseen, answer)
            verdict = decide()
            fields = stamp(self.settings.name) | verdict.fields
            if refusals := self.outbox.take_sent_refusals():
                fields["delivered"] = [*fields.get("delivered", ()), *refusals]
            entry = self.timeline.complete(fields, verdict.moment, verdict.events)
            self.match.append(entry, verdict.moment)
            answer.entry, answer.refusal = entry["entry"], verdict.refusal
            answer.remarks += filter(None, self._remarks(entry, verdict))
            told = posts.posts_for(self.timeline, entry["entry"])
            answer.posts = {audience: self.outbox.dialect.whole(post) for audience, post in told.items()}
            answer.items, answer.queued, withdrawn = self.outbox.queue(entry["entry"], verdict)
            answer.remarks += _about_the_outbox(verdict, withdrawn)
            if any(item.held for item in answer.items):
                due = duration(self.outbox.clock().board_for or 0)
                answer.remarks.append(f"Hold the board until {due} of preparation remain.")
        self._write_files(answer)
        return answer

    def _write_files(self, answer: Answer) -> None:
        """The entry is safe by now, so a failure is only a warning, and nobody types a move twice."""
        try:
            answer.warnings += self.match.mend_files(self.settings.mirror_folder)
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
        if entry["kind"] == "move":
            yield self._uncharged(entry)
        if entry["kind"] == "fix" and entry["how"] == "replace" and "took" not in entry["act"]:
            took = (target := self.timeline.entries[entry["target"]]).get("act", target).get("took")
            yield f"Entry {entry['target']} was timed at {took}s, and the new line has no time." if took else ""

    def _lateness(self, entry: Entry) -> str:
        seat, clock = Seat(entry["seat"]), self.outbox.clock()
        before = self.timeline.moments[-2].game
        prompt, ran = before.waiting().get(seat), int(clock.elapsed())
        if not (prompt and clock.run_out):
            return ""
        doubt = f"No time was given, and the clock had run out, at {ran}s. If {seat} was late"
        if prompt.lateness_costs:
            return f"{doubt}, give the true time: /fix {entry['entry']} {seat} ({ran}s): {entry['move']}"
        return f"{doubt}: /fix {entry['entry']} /timeout {seat}" if referee.lateness_refuses(before, seat) else ""

    def _uncharged(self, entry: Entry) -> str:
        seat, number = Seat(entry["seat"]), entry["entry"]
        slip = (
            open_slip(self.timeline, number, seat) if self.timeline.moments[-2].game.price_of_retry(seat, 0) else None
        )
        price = slip and self.timeline.moments[-2].game.price_of_retry(seat, slip.get("took"))
        if not slip or not price or slip["error"]["kind"] != "illegal":
            return ""
        offer = f" If the slip was {seat}'s: /fix after {number - 1} /enforce {seat} {price.choice}"
        return f"This follows {seat}'s illegal turn. Not charged: {price.what}.{offer if price.choice else ''}"

    def _tell_of(self, unseen: Sequence[Entry], answer: Answer) -> None:
        answer.warnings += [f"Made elsewhere, by {entry['host']}: {entry_summary(entry)}" for entry in unseen]


def _about_the_outbox(verdict: Verdict, withdrawn: Sequence[Item]) -> Iterator[str]:
    if withdrawn:
        sources = ("an explanation" if item.entry == NO_ENTRY else f"entry {item.entry}" for item in withdrawn)
        names = list(dict.fromkeys(f"{described(item)} of {s}" for item, s in zip(withdrawn, sources, strict=True)))
        more = [f"{len(names) - MOST_LISTED} more"] if len(names) > MOST_LISTED else []
        yield f"Withdrawn from the outbox, as no longer true: {listed([*names[:MOST_LISTED], *more])}."
    if verdict.notices and not any(notice.is_owed for notice in verdict.notices.values()):
        yield "None of it had been posted, so the players need no correction."
