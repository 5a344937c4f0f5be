"""Everything that is printed. Users' text is never markup here, and never a control code."""

from __future__ import annotations

import errno
import json
import re
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from shutil import get_terminal_size
from textwrap import fill
from typing import TYPE_CHECKING, Any, TextIO

from rules.seats import Pair, named

if TYPE_CHECKING:
    from rich.console import Console, RenderableType

PIPE_WIDTH = 240
WIDEST_TABLE = 10_000
_CONTROL = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff]")


def use_utf8() -> None:
    """Pipes and files are UTF-8. A terminal keeps its own encoding, and shows ? for what that lacks."""
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if stream and hasattr(stream, "reconfigure"):
            stream.reconfigure(encoding=stream.encoding if stream.isatty() else "utf-8", errors="replace")


def is_closed_pipe(error: Exception) -> bool:
    """Whether the program that read our output has closed it. Windows reports that as an invalid argument."""
    is_invalid = isinstance(error, OSError) and error.errno == errno.EINVAL and not error.filename
    return isinstance(error, BrokenPipeError) or (sys.platform == "win32" and is_invalid)


def at_terminal() -> bool:
    return bool(sys.stdin and sys.stdin.isatty() and sys.stdout.isatty())


def say(text: str = "", style: str = "", stream: TextIO | None = None, wrap: bool = True) -> None:
    stream, text = stream or sys.stdout, printable(text)
    if wrap and stream.isatty():
        text = "\n".join(map(_wrapped, text.split("\n")))
    if style and stream.isatty():
        _console(stream).print(text, style=style, soft_wrap=True)
    else:
        print(text, file=stream, flush=True)


def printable(text: str) -> str:
    return _CONTROL.sub(" ", text)


def _wrapped(line: str) -> str:
    """The line wrapped to the terminal, at spaces only, so that a path stays whole."""
    width = max(40, get_terminal_size().columns - 1)
    margin = line[: len(line) - len(line.lstrip(" •"))].replace("•", " ")
    fits = len(line) <= width
    return line if fits else fill(line, width, subsequent_indent=margin, break_long_words=False, break_on_hyphens=False)


def warn(*texts: str) -> None:
    for text in texts:
        say(text, "yellow", sys.stderr)


def emit(data: Any) -> None:
    """Print one line of JSON."""
    # Some readers take these three for line ends.
    text = json.dumps(data, ensure_ascii=False)
    print(re.sub("[\x85\u2028\u2029]", lambda found: f"\\u{ord(found[0]):04x}", text), flush=True)


def display(renderable: RenderableType) -> None:
    _console(sys.stdout).print(renderable)


def clear() -> None:
    _console(sys.stdout).clear()


def table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    from rich.table import Column, Table

    shown = Table(*(Column(name, no_wrap=True) for name in header), box=None, pad_edge=False, header_style="bold")
    for row in rows:
        shown.add_row(*(printable(str(cell)) for cell in row))
    console = _console(sys.stdout)
    # A row that is wider than the terminal runs on, since an id or a name that is cut short is of no use.
    console.width = WIDEST_TABLE
    console.print(shown)


@contextmanager
def progress_bar(doing: str) -> Iterator[Callable[[float], None]]:
    """Show a bar if standard error is a terminal. It yields a function to call with the share that is done."""
    if not sys.stderr.isatty():
        yield lambda share: None
        return
    from rich.progress import Progress

    with Progress(console=_console(sys.stderr), transient=True, redirect_stdout=False) as bar:
        task = bar.add_task(doing, total=1)
        yield lambda share: bar.update(task, completed=share)


def without_names(message: str) -> str:
    """The message with "the DMO" and "the EC" for the players, for when their names are not at hand."""
    return named(message, Pair("the DMO", "the EC"))


def _console(stream: TextIO) -> Console:
    from rich.console import Console

    width = None if stream.isatty() else PIPE_WIDTH
    return Console(file=stream, markup=False, emoji=False, highlight=False, width=width)
