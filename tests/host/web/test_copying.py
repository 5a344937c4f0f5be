"""Pasting a move and copying its post, with a real clipboard, in Chromium, Firefox and WebKit."""

from io import BytesIO

from PIL import Image

from matches.examples import example

# Safari refuses a write that does not begin during the key press.
NOTE_WRITES = """() => {
    const write = navigator.clipboard.write.bind(navigator.clipboard);
    window.writes = [];
    navigator.clipboard.write = (items) => (writes.push(window.event?.type ?? "too late"), write(items));
}"""


def play(page, message, entry):
    page.copy_elsewhere(message)
    page.press("Control+v")
    page.text(".reading", "Reads as")
    page.press("Enter")
    page.text(".notice", f"Entry {entry}.")


def copy_all(page):
    """Press Enter until nothing waits, and return what the page said of each copy."""
    said = []
    while page.run("() => document.querySelector('.card[data-fate=next]') !== null"):
        waiting = page.run("() => document.querySelector('.card[data-fate=next] button').dataset.key")
        page.press("Enter")
        page.until("(key) => !document.querySelector(`[data-fate=next] [data-key='${key}']`)", waiting)
        said.append(page.text(".clipboard", "Copied: ").split(".")[0].removeprefix("Copied: "))
    return said


def test_a_turn_is_one_paste_each_way_and_a_doors_round_two(any_browser, new_session, desk):
    page, doors = any_browser, example("doors-from-failure")
    session = new_session("square-up", "Ana: first", "/posted", draws=True)
    page.goto(f"{desk.url}#match/m")
    page.text(".clock", "Ana to place")
    page.run(NOTE_WRITES)
    play(page, "Ana — Today at 9:01 PM\n**c3**", 2)
    assert copy_all(page) == ["ROOM picture"]
    with Image.open(session.match.folder / "public" / "002.png") as written:
        copied = Image.open(BytesIO(page.clipboard("image/png")))
        assert copied.convert("RGB").tobytes() == written.convert("RGB").tobytes()
    page.press("Shift+Enter")
    page.text(".clipboard", "Copied: ROOM text")
    assert page.clipboard().decode().startswith("Ana places C3.")
    assert page.run("() => writes") == ["keydown", "keydown"]
    page.press("Enter")
    page.text(".clipboard", "Nothing is waiting")
    assert page.clipboard().decode().startswith("Ana places C3.")

    new_session("doors-from-failure", "Ana: place", "/posted", setup=doors.setup, match_id="doors", draws=True)
    page.run("() => { location.hash = 'match/doors' }")
    page.text(".clock", "Ben to move")
    play(page, "Ana — 9:02 PM\nY g2 open", 2)
    pastes = copy_all(page)
    assert "Sealed for Ana" in page.clipboard().decode()
    play(page, "Ben — 9:02 PM\nup", 3)
    assert [*pastes, *copy_all(page)] == ["ONLY Ana text", "ROOM picture"]
