"""The Solver's arithmetic: products and rounded quotients first, then sums, each from left to right."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import permutations, product
from typing import NamedTuple

from rules.wording import figure, listed

PLUS, MINUS, TIMES, DIVIDED = SIGNS = ("+", "−", "×", "÷")
MOST_NUMBERS = 3


class Operation(NamedTuple):
    left: int
    sign: str
    right: int

    @property
    def value(self) -> int:
        left, sign, right = self
        if sign == DIVIDED:
            # In whole numbers, since `round` takes halves to the even side.
            return (2 * left + right) // (2 * right)
        return left * right if sign == TIMES else left + right if sign == PLUS else left - right

    @property
    def rounds(self) -> bool:
        return self.sign == DIVIDED and self.left % self.right != 0

    def __str__(self) -> str:
        asked = f"{figure(self.left)} {self.sign} {self.right}"
        if not self.rounds:
            return f"{asked} = {figure(self.value)}"
        hundredths, rest = divmod(100 * self.left, self.right)
        exact = f"{hundredths // 100}.{hundredths % 100:02}"
        return f"{asked} = {exact + '…' if rest else exact.rstrip('0')}, rounded to {self.value}"


@dataclass(frozen=True)
class Expression:
    numbers: tuple[int, ...]
    signs: tuple[str, ...] = ()
    """One between each two numbers."""

    def __str__(self) -> str:
        rest = (f" {sign} {number}" for sign, number in zip(self.signs, self.numbers[1:], strict=True))
        return f"{self.numbers[0]}{''.join(rest)}"

    def working(self) -> list[Operation]:
        numbers, signs, done = list(self.numbers), list(self.signs), []
        while signs:
            at = next((i for i, sign in enumerate(signs) if sign in (TIMES, DIVIDED)), 0)
            done.append(Operation(numbers[at], signs.pop(at), numbers[at + 1]))
            numbers[at : at + 2] = [done[-1].value]
        return done

    @property
    def value(self) -> int:
        return self.working()[-1].value if self.signs else self.numbers[0]

    def distance(self, target: int) -> int:
        return abs(self.value - target)

    @property
    def equation(self) -> str:
        return f"{self} = {figure(self.value)}" if self.signs else str(self)


def number_faults(numbers: Sequence[int | None], held: Sequence[int]) -> list[str]:
    """None stands for a number that is too long to read."""
    faults = []
    if len(numbers) > MOST_NUMBERS:
        faults.append(f"An expression has at most three numbers, and this has {len(numbers)}.")
    if foreign := list(dict.fromkeys(number for number in numbers if number not in held))[:6]:
        named = listed(("a number that long" if number is None else number for number in foreign), "or")
        faults.append(f"You hold {listed(held)}, not {named}.")
    return faults + [f"{number} may be used only once." for number in held if numbers.count(number) > 1]


def expressions(numbers: Sequence[int]) -> Iterator[Expression]:
    """Every expression of these numbers, the shortest first."""
    for length in range(1, len(numbers) + 1):
        for order, signs in product(permutations(numbers, length), product(SIGNS, repeat=length - 1)):
            yield Expression(order, signs)


def best(numbers: Sequence[int], target: int) -> Expression:
    """Of the expressions that come closest, the plainest: the shortest, and without rounding if that can be."""

    def rank(expression: Expression) -> tuple[int, int, bool]:
        return expression.distance(target), len(expression.signs), any(step.rounds for step in expression.working())

    return min(expressions(numbers), key=rank)
