"""An old Windows console marks no paste, and passes it on as keys."""

from types import SimpleNamespace

import pytest
from prompt_toolkit import PromptSession
from prompt_toolkit.input import create_pipe_input
from prompt_toolkit.output import DummyOutput

from host.console import prompt
from tests.support import Table


@pytest.mark.parametrize(("platform", "line"), [("win32", "Ana: /undo"), ("linux", "/undo")])
def test_keys_that_come_all_at_once_are_no_command_there(monkeypatch, platform, line):
    monkeypatch.setattr(prompt, "sys", SimpleNamespace(platform=platform))
    with create_pipe_input() as keyboard:
        session = PromptSession(input=keyboard, output=DummyOutput())
        bindings = prompt.keys(Table("square-up").timeline, lambda: session.default_buffer.text, prompt.Typing())
        keyboard.send_text("/undo\r")
        assert session.prompt(default="Ana: ", key_bindings=bindings) == line
