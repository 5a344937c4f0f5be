"""Practice against the computer in the terminal, typed or piped."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from itertools import count
from pathlib import Path
from textwrap import indent

from host import screen
from host.console import piped
from host.playtest.practice import Practice
from host.posts import pictures
from host.session.answer import Answer, answer_json, position_json
from render.output.terminal import frame_text
from render.theme.look import Look
from rules.frame import Frame
from rules.seats import View, named

MATCH_ID = "example"


class PracticeConsole:
    def __init__(self, practice: Practice, as_json: bool, folder: Path | None, look: Look) -> None:
        """The pictures go in the folder, if there is one."""
        self.practice, self.as_json, self.folder, self.look = practice, as_json, folder, look
        self._picture_numbers = count(1)
        self._proposal = ""

    def run(self) -> None:
        names = self.practice.timeline.details.names
        screen.warn(named(self.practice.introduction(), names), "Type a move, or /help. Nothing is kept or posted.")
        unreported: Answer | None = self.practice.begin()
        if unreported and not self.as_json:
            unreported.frame = self.practice.frame()
            self._report(unreported, self.practice.passing_frames(0))
            unreported = None
        for line in self._typed() if screen.at_terminal() and not self.as_json else piped.input_lines():
            known = len(self.practice.timeline.entries)
            with piped.uninterrupted():
                answer = self.practice.answer(line)
                # A program gets one answer a line, so the first has what was posted before it too.
                self._report(_joined(unreported, answer), self.practice.passing_frames(known))
            unreported, self._proposal = None, answer.proposal or ""
            if answer.quits:
                return

    def _typed(self) -> Iterator[str]:
        from prompt_toolkit import PromptSession

        keyboard: PromptSession[str] = PromptSession("> ")
        while True:
            try:
                yield keyboard.prompt(default=self._proposal)
            except (EOFError, KeyboardInterrupt):
                return

    def _report(self, answer: Answer, passing: list[Frame]) -> None:
        timeline = self.practice.timeline
        if answer.frame and self.folder:
            answer.images[View.DMO] = self.folder / f"{next(self._picture_numbers):03}.png"
            pictures.save(answer.frame, answer.images[View.DMO], self.look)
        if self.as_json:
            # The person is the host too, where a script asks one.
            question = position_json(MATCH_ID, timeline, View.HOST)["question"]
            screen.emit(answer_json(answer, MATCH_ID, timeline, View.DMO) | {"question": question})
            return

        def say(text: str, style: str = "") -> None:
            screen.say(named(text, timeline.details.names), style)

        for frame in [*passing, *filter(None, [answer.frame])]:
            screen.display(frame_text(replace(frame, band="", scene=replace(frame.scene, caption=""))))
            screen.say()
        if answer.proposal:
            say(f"NOT YET ACCEPTED. If you mean this, enter it: {answer.proposal}", "bold yellow")
        elif answer.refusal:
            say(f"REFUSED: {answer.refusal.message}", "bold red")
        for audience, text in answer.posts.items():
            say("ONLY FOR YOU" if audience.seat else "ROOM", "bold magenta" if audience.seat else "bold")
            say(indent(text, "  "))
        for remark in answer.told():
            say(remark, "cyan")
        for warning in answer.warnings:
            say(f"! {warning}", "yellow")
        for path in answer.images.values():
            screen.say(f"Picture: {path}", "dim")


def _joined(earlier: Answer | None, answer: Answer) -> Answer:
    if earlier:
        for audience, text in earlier.posts.items():
            answer.posts[audience] = f"{text}\n\n{answer.posts.get(audience, '')}".strip()
        answer.warnings += earlier.warnings
    return answer
