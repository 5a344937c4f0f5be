"""Small pieces of English that events and refusals share."""

from collections.abc import Iterable


def listed(things: Iterable[object], last: str = "and") -> str:
    """A1, B2 and C3."""
    words = [str(thing) for thing in things]
    return f"{', '.join(words[:-1])} {last} {words[-1]}" if len(words) > 1 else "".join(words)


def spaced(things: Iterable[object]) -> str:
    return " ".join(map(str, things))


def sentences(texts: Iterable[str]) -> str:
    """Run together, with a full stop between two wherever the first has none."""
    *first, last = list(texts) or [""]
    return " ".join(
        [*(text if text.rstrip("”").endswith((".", "!", "?", ":")) else f"{text}." for text in first), last]
    )


def counted(number: int, noun: str, plural: str = "") -> str:
    return f"{number} {noun if abs(number) == 1 else plural or noun + 's'}"


def with_article(noun: str) -> str:
    return f"{'an' if noun[0] in 'AEIOUaeiou' else 'a'} {noun}"


def figure(number: float) -> str:
    return str(number).replace("-", "−")


def signed(number: float) -> str:
    return f"{number:+}".replace("-", "−")


def duration(seconds: int) -> str:
    """90 seconds, 2 minutes, or 1 day 4 hours 30 minutes."""
    if seconds < 120 or (seconds < 600 and seconds % 60):
        return counted(seconds, "second")
    parts = {
        "day": seconds // 86400,
        "hour": seconds // 3600 % 24,
        "minute": seconds // 60 % 60,
        "second": seconds % 60,
    }
    return " ".join(counted(number, unit) for unit, number in parts.items() if number)
