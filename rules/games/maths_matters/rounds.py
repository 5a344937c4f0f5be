"""A finished round, and how it is told."""

from dataclasses import dataclass

from rules.events import Event
from rules.games.maths_matters.expression import Expression, best
from rules.seats import Seat
from rules.wording import signed


@dataclass(frozen=True)
class PlayedRound:
    number: int
    solver: Seat
    held: tuple[int, ...]
    target: int
    answer: Expression

    @property
    def distance(self) -> int:
        return self.answer.distance(self.target)

    def answered(self) -> Event:
        steps = self.answer.working()
        if len(steps) < 2:
            told = f"{self.solver} answers {steps[0] if steps else self.answer}."
        else:
            told = f"{self.solver} answers {self.answer}. First {steps[0]}. Then {steps[1]}."
        return Event(told, "expression", working=[f"{step}." for step in steps])

    def scored(self) -> Event:
        if not self.distance:
            return Event(f"That is the target, so {self.solver.other} scores nothing.", "score")
        return Event(
            f"That is {self.distance} from {self.target}: {signed(self.distance)} to {self.solver.other}.", "score"
        )

    def summary(self) -> str:
        return f"Target {self.target}: {self.answer.equation}"

    def missed(self) -> str | None:
        """The best answer, if it was closer than the one given."""
        closest = best(self.held, self.target)
        if closest.distance(self.target) == self.distance:
            return None
        return f"Round {self.number}, target {self.target}: {self.solver} had {closest.equation}."
