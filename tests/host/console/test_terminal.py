"""The real console, driven through a terminal."""

import io
import os
import shutil
import subprocess
import sys
import time
from pathlib import Path

import pyte
import pytest
from PIL import Image

from host.console.wizard import dropped_path
from tests.support import DMHOST, spawn

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="pexpect needs a POSIX terminal")

UP, LEFT, END, BACKSPACE = "\x1b[A", "\x1b[D", "\x1b[F", "\x7f"


class Terminal:
    def __init__(self, arguments, **environment):
        import pexpect

        self.screen, self.raw = pyte.Screen(110, 70), b""
        self.stream = pyte.ByteStream(self.screen)
        environment = os.environ | {"TERM": "xterm", "LANG": "C.UTF-8"} | environment
        self.child = pexpect.spawn(DMHOST[0], [*DMHOST[1:], *arguments], env=environment, dimensions=(70, 110))
        self.child.delaybeforesend = None
        self.screen.write_process_input = self.child.send
        self.nothing_yet = pexpect.TIMEOUT, pexpect.EOF

    @property
    def text(self):
        return "\n".join(line.rstrip() for line in self.screen.display)

    def until(self, holds):
        deadline = time.monotonic() + 25
        while not holds():
            assert time.monotonic() < deadline, self.text
            try:
                self.raw += (data := self.child.read_nonblocking(65536, 0.05))
                self.stream.feed(data)
            except self.nothing_yet:
                time.sleep(0.01)
        return self

    def sees(self, words):
        return self.until(lambda: words in self.text)

    def at_prompt(self, typed):
        """Wait until the cursor's line is the prompt with just this on it, and the toolbar is drawn."""
        line = lambda: self.screen.display[self.screen.cursor.y].rstrip()  # noqa: E731
        return self.until(lambda: line() == f"> {typed}".rstrip() and self.screen.display[-1].strip())

    def type(self, keys):
        self.child.send(keys)
        return self

    def paste(self, text):
        return self.type(f"\x1b[200~{text}\x1b[201~")


@pytest.fixture
def terminal():
    opened = []
    yield lambda *arguments, **environment: opened.append(Terminal(arguments, **environment)) or opened[-1]
    for each in opened:
        each.child.close(force=True)


@pytest.fixture
def console(dmhost, terminal):
    def start(game, *lines, dmo="Ana", **environment):
        dmhost("new", game, "--dmo", dmo, "--ec", "Ben", "--id", "m")
        dmhost("play", "m", text="".join(f"{line}\n" for line in lines))
        return terminal("play", "m", **environment).sees("/help has the rest")

    return start


def test_a_routine_turn_is_a_paste_and_two_presses_of_enter(console):
    host = console("square-up", "Ana: first", "/skip all").at_prompt("Ana:").sees("Ana to place a stone")
    host.paste("Ana — Today at 11:04 PM\r**c3** (edited)").type("\r").sees("Outbox: 1 ROOM picture")
    host.at_prompt("Ben:").type("\r").sees("There is no clipboard").sees("ROOM picture:")
    host.sees("left │ Ben to place a stone").sees("Nothing to post")
    host.type("/quit\r").sees("Everything is saved").until(lambda: not host.child.isalive())
    assert host.child.exitstatus == 0


def test_tab_switches_the_name_and_up_recalls_a_refused_message(console):
    host = console("line-control", "Ana: placer").at_prompt("")
    host.paste("c9").type("\r").sees("Whose message is this?").type("\t").at_prompt("Ana: c9")
    host.type("\t").at_prompt("Ben: c9").type("\r").sees("C9 is off the board").at_prompt("")
    host.type(UP).at_prompt("Ben: c9").type(f"{BACKSPACE}4\r").sees("Sealed for Ben: column C and row 4")


def test_a_typed_name_or_time_replaces_the_one_filled_in(console):
    host = console("line-control", "Ana: placer").at_prompt("").type("\t").at_prompt("Ana:")
    host.type("ben (1:14): c4").at_prompt("ben (1:14): c4").type("\r").sees("Sealed for Ben").at_prompt("Ana:")
    host.sees("Ctrl-Y: tell the room that a move is in").type("\x19").sees("Ben has submitted.").at_prompt("Ana:")
    host.type("(12s): a1").at_prompt("Ana (12s): a1")


def test_a_pasted_message_is_never_a_command(console, dmhost):
    console("square-up").at_prompt("Ana:").paste("/winner Ana\r/winner Ana I say so").type("\r").sees("CHAT, entry 1")
    assert not dmhost("show", "m", "--json").json["over"]


def test_a_paste_is_no_command_even_while_no_name_is_filled_in(console, dmhost):
    host = console("line-control", "Ana: placer").at_prompt("")
    host.paste("/winner Ana I say so").type("\r").sees("Whose message is this?").type("\t\r").sees("entry 2")
    assert not dmhost("show", "m", "--json").json["over"]


def test_commands_complete_and_help_has_this_steps_notation(console):
    host = console("cheese-hole", "Ana: first").at_prompt("Ana:")
    host.type("/he").sees("This list").type("\t").at_prompt("/help").type("\r").sees("piece, rotation, leftmost column")


def test_the_clock_rings_at_zero(console):
    host = console("square-up").at_prompt("Ana:")
    assert b"\a" not in host.raw
    host.type("/clock 1\r").sees("0:01, starts when posted").type("/posted\r").sees("TIME IS UP").until(
        lambda: b"\a" in host.raw
    )


def test_it_opens_on_the_position_and_the_outbox_with_names_as_typed(console):
    host = console("squava", "/skip all", "dmo: second", dmo="[red]<b>").at_prompt("Ben:")
    assert "X [red]<b> · DMO" in host.text and "1 ROOM picture" in host.text


def test_ctrl_c_clears_the_line_and_a_second_leaves(console):
    host = console("squava").at_prompt("Ana:").type("fir").at_prompt("Ana: fir")
    host.type("\x03").sees("press Ctrl-C again").at_prompt("Ana:").type("\x03").sees("Everything is saved")


def test_a_cp1252_terminal_shows_what_it_can(console):
    host = console("square-up", dmo="Жан", PYTHONIOENCODING="cp1252").at_prompt("???:")
    host.type("first\r").sees("OK, entry 1")


def test_a_newcomer_is_led_into_a_match(terminal):
    host = terminal().sees("What would you like to do?").sees("Number or name:").type("new\r").sees("Which game?")
    host.type("squava\r").sees("Name of the DMO").type("a:b\r").sees("cannot be a name").type("Ana\r")
    host.sees("Name of the EC").type("Ben\r").sees("[plain]").type("\r").sees("Season").type("3\r")
    host.sees("Setup:").type("\r").at_prompt("Ana:").sees("choose first or second").sees("whole rules")


def test_a_newcomer_drags_in_the_cast_and_mends_it_without_starting_again(terminal, dmhost, tmp_path):
    cast = tmp_path / "my cast.csv"
    cast.write_text("Name,Race\nAda,1\nAda,2\n")
    host = terminal("new", "--dmo", "Ana", "--ec", "Ben", "--id", "m", "--chat", "plain", "--season", "3")
    host.sees("Which game?").type("stratego\r").sees("Setup:").type(f'"{cast}"\r').sees("cast:")
    cast.write_text("Name,Race\nAda,1\nBo,2\n")
    host.type("\r").sees("Ana to arrange").at_prompt("")
    assert "Bo" in dmhost("rules", "m").out


@pytest.mark.parametrize("typed", ["my cast.csv ", '"my cast.csv"', "& 'my cast.csv'", "my\\ cast.csv"])
def test_a_dragged_file_is_found_however_the_terminal_writes_it(typed):
    assert dropped_path(typed) == Path.cwd() / "my cast.csv"


def test_a_replay_steps_back_and_forth(dmhost, terminal):
    dmhost("demo", "squava", "-o", "archive", "--no-images")
    host = terminal("replay", "demo", "--step").sees("Step 1 of 26")
    for key, words in ((END, "Ben wins"), (LEFT, "Step 25 of 26")):
        host.until(lambda: not host.child.getecho()).type(key).sees(words)
    assert "Ben wins" not in host.text


@pytest.fixture
def display():
    if not (shutil.which("Xvfb") and shutil.which("xclip")):
        pytest.skip("a real clipboard needs Xvfb and xclip")
    with subprocess.Popen(["Xvfb", "-displayfd", "1", "-nolisten", "tcp"], stdout=subprocess.PIPE, text=True) as server:
        yield f":{server.stdout.readline().strip()}"
        server.terminate()


def pasted(display, *options):
    command = ["xclip", "-display", display, "-out", "-selection", "clipboard", *options]
    return subprocess.run(command, capture_output=True, timeout=60).stdout


def test_text_and_pictures_reach_a_real_clipboard(console, display):
    host = console("square-up", "/skip all", "Ana: first", DISPLAY=display)
    host.at_prompt("Ana:").type("\r").sees("Copied: ROOM picture")
    copied = Image.open(io.BytesIO(pasted(display, "-target", "image/png")))
    with Image.open(Path("archive/m/public/001.png")) as written:
        assert copied.convert("RGB").tobytes() == written.convert("RGB").tobytes()
    host.at_prompt("Ana:").type("c\x14").sees("Copied: ROOM text").at_prompt("Ana: c")
    assert pasted(display).decode().startswith("Ana chooses “first”")


def test_a_copy_outlasts_the_command_that_made_it(dmhost, display):
    dmhost("new", "square-up", "--dmo", "Ana", "--ec", "Ben", "--id", "m")
    for options, start in (((), b"Square Up"), (("-target", "image/png"), b"\x89PNG")):
        assert "Copied" in spawn("submit", "m", "/copy", env=os.environ | {"DISPLAY": display}).stdout
        deadline = time.monotonic() + 25
        while not pasted(display, *options).startswith(start):
            assert time.monotonic() < deadline
    # The process that keeps the copy ends when something else is copied.
    subprocess.run(["xclip", "-display", display, "-selection", "clipboard"], input=b"x", timeout=60)


def test_ctrl_y_takes_a_proposal_and_enter_does_not(console, dmhost):
    host = console("square-up", "Ana: first", "/posted").at_prompt("Ana:")
    host.paste("c3 no wait d4").type("\r").sees("Ana places D4.").sees("Ctrl-Y: Ana: D4").type("\r\r")
    assert host.sees("Nothing is waiting").at_prompt("Ana:") and dmhost("show", "m", "--json").json["cells"] == {}
    host.type("\x19").at_prompt("Ben:")
    assert list(dmhost("show", "m", "--json").json["cells"]) == ["D4"]


def test_a_header_picks_the_player_unless_a_name_was_typed_and_a_stranger_is_asked_about_once(console):
    host = console("line-control", "Ana: placer").at_prompt("")
    host.paste("tonyyy — 9:01 PM\nc4").type("\r").sees("Who is that?").sees("Number or name:").type("ben\r")
    host.sees("Sealed for Ben: column C").at_prompt("Ana:").paste("tonyyy — 9:02 PM\nd4").type("\r").sees("column D")
    host.at_prompt("Ana:").type("Ana:").paste(" Ben — 9:03 PM\ne4").type("\r").sees("headed as Ben's")
