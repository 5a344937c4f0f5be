"""The reasons that the host gives for a line of commands."""

from __future__ import annotations

from rules.table.reading.words import split_commands

_END_IN_OWN_WORDS = ("/say", "/tell", "/award")


def without_reasons(line: str) -> tuple[str, str]:
    """The commands alone, and all that follows `--` in any of them."""
    commands: list[str] = []
    reasons: list[str] = []
    is_in_reason = False
    for words in split_commands(line):
        if is_in_reason and not words[0].bare.startswith("/"):
            reasons.append(line[words[0].start : words[-1].end])
            continue
        dashes = [word for word in words if word.bare == "--"]
        is_in_reason = bool(dashes) and words[0].bare not in _END_IN_OWN_WORDS
        commands.append(line[words[0].start : dashes[0].start if is_in_reason else words[-1].end])
        reasons += [line[dashes[0].end : words[-1].end]] if is_in_reason else []
    return ("; ".join(commands) if reasons else line), " ".join("; ".join(map(str.strip, reasons)).split())
