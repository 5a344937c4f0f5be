"""The line that the host types on: the name filled in, its keys and its completion."""

from __future__ import annotations

import sys
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass

from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document
from prompt_toolkit.filters import Condition
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.keys import Keys

from host.session.commands.command_table import COMMANDS, PLAYER
from host.session.lines import parse
from host.session.lines.headers import Stranger
from host.session.lines.submissions import likely_sender
from host.session.session import Session
from host.session.status import Offer
from matches.replay.timeline import Timeline
from rules.events import Refusal
from rules.seats import DMO, Pair, Seat


def prefilled(timeline: Timeline) -> str:
    seat = likely_sender(timeline)
    return f"{timeline.details.names[seat]}: " if seat else ""


def sender_of(text: str, names: Pair[str]) -> Seat | None:
    """Who is named at the very start of the text, as in `Ana:` or `Ana (12s):`."""
    with suppress(Refusal):
        seat, _, rest = parse.sender(text, names)
        return seat if rest != text else None
    return None


def split_name(text: str, names: Pair[str]) -> tuple[Seat | None, str]:
    """The player whose whole name and colon begin the line, and the rest of it."""
    who, colon, rest = text.partition(":")
    seat = next((seat for seat in Seat if colon and names[seat] == who), None)
    return seat, rest.lstrip() if seat else text


@dataclass
class Typing:
    """What is known of the line besides its text."""

    name_was_typed: bool = False
    """If not, the name was only filled in, and a pasted header may put another in its place."""
    filled_in: str = ""
    asks_for_sender: bool = False
    """Whether Enter was pressed on a message that names nobody."""
    offer: Offer | None = None
    """What the bar says that Ctrl-Y does."""
    taken: Offer | None = None
    draft: str = ""
    """What was half typed when Ctrl-Y or Ctrl-T was pressed."""

    def begin(self, name: str) -> str:
        """The text that a new line starts with."""
        text, self.filled_in = self.draft or name, name
        self.draft, self.name_was_typed, self.taken, self.asks_for_sender = "", False, None, False
        return text


def is_unmarked_paste(event: KeyPressEvent) -> bool:
    """An old Windows console passes a paste on as keys, but all at once."""
    return sys.platform == "win32" and len(event.key_processor.input_queue) > 2


def keys(timeline: Timeline, current_text: Callable[[], str], typing: Typing) -> KeyBindings:
    """These act only on keys that are typed. A paste is always the message of the player who is named before it."""
    bindings = KeyBindings()

    def parts() -> tuple[Seat | None, str]:
        return split_name(current_text(), timeline.details.names)

    def put(event: KeyPressEvent, text: str) -> None:
        event.current_buffer.document = Document(text)

    only_a_name = Condition(lambda: parts()[0] is not None and not parts()[1])

    @bindings.add("/", filter=only_a_name)
    def begin_command(event: KeyPressEvent) -> None:
        if not is_unmarked_paste(event):
            put(event, "")
        event.current_buffer.insert_text("/")

    @bindings.add("(", filter=only_a_name)
    def begin_time(event: KeyPressEvent) -> None:
        put(event, current_text().rstrip(": ") + " (")

    @bindings.add(":")
    def take_typed_name(event: KeyPressEvent) -> None:
        event.current_buffer.insert_text(":")
        seat, rest = parts()
        if seat and rest.endswith(":") and sender_of(rest, timeline.details.names):
            put(event, rest)
        if current_text().endswith(":") and current_text().count(":") == 1:
            typing.name_was_typed = True

    # Not Enter, which hosts press twice by habit.
    @bindings.add("c-y", filter=Condition(lambda: typing.offer is not None))
    def take_offer(event: KeyPressEvent) -> None:
        typing.draft, typing.taken = current_text() if parts()[1] else "", typing.offer
        put(event, typing.taken.line if typing.taken else "")
        event.app.exit(result="")

    @bindings.add("c-t")
    def copy_text(event: KeyPressEvent) -> None:
        typing.draft = current_text() if parts()[1] else ""
        put(event, "/copy text")
        event.app.exit(result="/copy text")

    @bindings.add("tab", filter=Condition(lambda: not current_text().startswith("/")))
    def switch_name(event: KeyPressEvent) -> None:
        names, text, typing.asks_for_sender = timeline.details.names, current_text(), False
        seat, rest = parts()
        if seat is None and (seat := sender_of(text, names)):
            _, time, rest = parse.sender(text, names)
            put(event, f"{names[seat.other]}{f' ({time})' if time else ''}: {rest.lstrip()}")
        else:
            put(event, f"{names[seat.other if seat else DMO]}: {rest}")

    @bindings.add("enter", filter=only_a_name)
    def next_item(event: KeyPressEvent) -> None:
        put(event, "")
        event.app.exit(result="")

    @bindings.add(Keys.BracketedPaste, filter=Condition(lambda: not current_text() and _both_awaited(timeline)))
    def paste_without_a_name(event: KeyPressEvent) -> None:
        # The space keeps a player's message from being taken for a command.
        text = event.data.replace("\r\n", "\n").replace("\r", "\n")
        put(event, f" {text}" if text.lstrip().startswith("/") else text)

    @bindings.add("/", filter=Condition(lambda: not current_text() and _both_awaited(timeline)))
    def slash_without_a_name(event: KeyPressEvent) -> None:
        event.current_buffer.insert_text(" /" if is_unmarked_paste(event) else "/")

    @bindings.add("enter", filter=Condition(lambda: _lacks_sender(current_text(), timeline)))
    def ask_for_sender(event: KeyPressEvent) -> None:
        typing.asks_for_sender = True

    @bindings.add("c-d", filter=only_a_name)
    def leave(event: KeyPressEvent) -> None:
        event.app.exit(exception=EOFError)

    return bindings


def _both_awaited(timeline: Timeline) -> bool:
    return len(timeline.now.game.waiting()) == 2


def _lacks_sender(text: str, timeline: Timeline) -> bool:
    """Whether this is a message that names nobody, while both players are awaited."""
    if not text.strip() or text.startswith("/") or not _both_awaited(timeline):
        return False
    if text.lstrip().startswith("/"):
        return True
    try:
        parse.sender(text, timeline.details.names, timeline.aliases)
    except Refusal as refusal:
        return not isinstance(refusal, Stranger)
    return False


def as_entered(text: str, session: Session, name_was_typed: bool = False) -> str:
    """Without the name that was filled in, if a pasted message says itself whose it is."""
    names = session.timeline.details.names
    seat, rest = split_name(text, names)
    if seat and not name_was_typed and session.author_of(rest):
        return rest
    names_them_in_full = seat is not None and rest.startswith(f"{names[seat]} (")
    return rest if names_them_in_full and sender_of(rest, names) is seat else text


class Commands(Completer):
    def __init__(self, timeline: Timeline) -> None:
        self.timeline = timeline

    def get_completions(self, document: Document, complete_event: CompleteEvent) -> Iterator[Completion]:
        name, space, typed = document.text_before_cursor.partition(" ")
        if not name.startswith("/"):
            return
        if not space:
            known = {key: word.does for key, word in COMMANDS.items()} | dict(self.timeline.now.game.commands)
            yield from (Completion(key, -len(name), display_meta=known[key]) for key in known if key.startswith(name))
            return
        for word in self._arguments(name.lower()):
            if word.casefold().startswith(typed.casefold()):
                yield Completion(word, -len(typed))

    def _arguments(self, name: str) -> list[str]:
        words = COMMANDS[name].completions if name in COMMANDS else ()
        return [each for word in words for each in (self.timeline.details.names if word == PLAYER else [word])]
