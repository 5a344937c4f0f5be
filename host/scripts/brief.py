"""The text that a host pastes to their AI assistant, with a game's rules, to get a script. dmhost calls no model."""

from __future__ import annotations

from importlib.resources import files

from host.scripts.finding import starter_text

BRIEF_STARTER = "mine-run"
_OPENING = """\
I host a two-player game over chat, with a program called dmhost. Please write the game as a dmhost game script.
First comes the whole of the script language, then a finished script, then what I need from you, and last the rules."""
_REQUEST = """\
# What I need from you

1. The script, as one code block. Use only the names above and plain Python.
2. Its opening text as the rules that the players will read, with how to write each kind of move.
3. An `example(...)` for each way to win, for an illegal move, and for each example in the rules.
4. A `setting(...)` for each number, board or list that a host might change, and `missed=` wherever the rules say what
   a time-out costs. Where only a person can judge, use `ask_host`.
5. Below the script, a list of every assumption that you made where the rules are silent or unclear.

Keep the secrets: say nothing, and build no options or prompt, from what a player may not know.
I will run `dmhost check` on it, and paste any faults back to you.

# The game's rules
"""


def language_page() -> str:
    return (files("rules.scripts") / "language.md").read_text(encoding="utf-8")


def brief(rules: str = "", starter: str = BRIEF_STARTER) -> str:
    """Without the rules, it ends where the host pastes them."""
    finished = f"# A finished script\n\n```python\n{starter_text(starter)}```"
    return "\n\n".join((_OPENING, language_page().strip(), finished, _REQUEST)) + f"\n{rules.strip()}".rstrip() + "\n"
