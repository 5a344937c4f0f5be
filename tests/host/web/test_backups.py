"""Handing over at the desk: one host downloads a file, and the other drops it on the first screen."""

from pathlib import Path

from playwright.sync_api import expect

DROP = """([name, bytes]) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([new Uint8Array(bytes)], name));
    const drop = new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true });
    document.querySelector("main").dispatchEvent(drop);
}"""
OTHER = ("--archive", "other")
NEW = ("new", "square-up", "--dmo", "Ana", "--ec", "Ben", "--no-images", "--id")


def drop(tab, path):
    tab.page.locator(".takes-drops").wait_for()
    tab.page.evaluate(DROP, [Path(path).name, list(Path(path).read_bytes())])


def test_a_match_is_taken_over_handed_back_and_proved_with_no_terminal(desk, open_tab, dmhost):
    dmhost(*NEW, "m", *OTHER), dmhost("player", "Ana", "--discord", "1", *OTHER)
    dmhost("import", "other/m/record.yaml"), dmhost("submit", "m", "Ana: second")
    dmhost("player", "Ana", "--discord", "2")
    (
        dmhost("play", "m", *OTHER, text="Ana: first\n/note a private doubt\n"),
        dmhost("backup", "m", "-o", "m.zip", *OTHER),
    )
    tab = open_tab(desk.url)
    Path("torn.zip").write_bytes(Path("m.zip").read_bytes()[:500])
    drop(tab, "torn.zip")
    expect(tab.dialog).to_contain_text("torn.zip is cut short")
    drop(tab, "m.zip")
    tab.dialog.get_by_label("Go on with the file's").check(), tab.look("restore-fork"), tab.button("Go on").click()
    tab.dialog.get_by_label("Take what the file has").check()
    assert dmhost("show", "m", "--json").json["waiting"] == ["Ben"]
    tab.button("Go on").click()
    expect(tab.dialog).to_contain_text("m now goes on from the file")
    expect(tab.dialog).to_contain_text("press Hand over")
    tab.look("restored")
    assert dmhost("player", "Ana", "--json").json["players"][0]["discord"] == "1"
    tab.page.get_by_role("link", name="Open it").click()
    tab.paste("c3"), expect(tab.reading).to_contain_text("C3"), tab.press("Enter")
    expect(tab.notice).to_contain_text("Entry 3")
    tab.menu("Hand over")
    tab.download().save_as("back.zip")
    expect(tab.dialog).to_contain_text("leaves out the bot's token")
    tab.look("hand-over"), tab.press("Escape")
    assert dmhost("import", "back.zip", *OTHER).out.startswith("m: extended")

    dmhost("submit", "m", "/winner Ana Ben left")
    tab.menu("Proof")
    expect(tab.dialog).to_contain_text("a private doubt")
    tab.download().save_as("proof.html"), tab.press("Escape")
    assert dmhost("verify", "proof.html", "--json").json["winner"] == "Ana"

    dmhost(*NEW, "bare", *OTHER), tab.go_home(), drop(tab, "other/bare/record.yaml")
    tab.page.get_by_role("link", name="Open it").click()
    expect(tab.notice).to_contain_text("cannot say what was posted")
    tab.look("bare"), tab.go_home(), tab.menu("Back up")
    tab.download().save_as("all.zip"), tab.look("back-up")
    assert dmhost("import", "all.zip", "--archive", "third").out.count(": new") == 3
