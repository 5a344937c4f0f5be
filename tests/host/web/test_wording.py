"""The desk's words for messages that were written for a terminal."""

import ast
import re

from host.web.wording import REWORDED, remark_of
from rules.seats import Pair
from tests.support import ROOT


def messages():
    """Every text in the source outside the desk, with X for each part that is filled in."""
    for path in (path for package in ("host", "matches", "rules") for path in (ROOT / package).rglob("*.py")):
        for node in (
            ast.walk(ast.parse(path.read_bytes())) if path.name != "wording.py" or "web" not in path.parts else ()
        ):
            parts = node.values if isinstance(node, ast.JoinedStr) else [node] if isinstance(node, ast.Constant) else []
            yield "".join(str(part.value) if isinstance(part, ast.Constant) else "X" for part in parts)


def test_each_rewording_is_of_words_that_a_message_still_has():
    # These are put together from several texts.
    assembled = [
        " Try --as X or --as host.",
        "To use it: dmhost channel m dmo WHERE",
        " `dmhost list` shows the matches.",
    ]
    texts = [text for text in messages() if " " in text] + assembled
    assert [pattern for pattern in REWORDED if not any(re.search(pattern, text) for text in texts)] == []


def test_a_command_that_a_remark_offers_is_a_button(new_session):
    session = new_session("square-up", "Ana: first", "/posted")
    [remark] = (
        remark_of(text, Pair("Ana", "Ben")) for text in session.answer("/timeout Ana").told() if "CHECK" in text
    )
    assert remark.text.endswith("If that was not meant:") and remark[1:] == ("Undo…", "/undo")
