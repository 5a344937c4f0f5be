"""The proof, as a suspicious player opens it from a file in Chromium, Firefox and WebKit."""

import copy
import re
from pathlib import Path
from random import Random

import pytest

from host.exports.proof.writing import page_text
from matches.record.entries import receipt_for
from matches.record.entry_types import is_correction
from matches.record.proof_file import record_element
from matches.record.record_file import Altered, read_record, read_record_or_proof
from matches.replay.timeline import Timeline
from tests.support import FIXTURES, Table

MARKUP = "</script><img src=x onerror=document.title='ran'> <!-- 😀 \u2028"
LINES = (
    "Ana: first",
    "Ana (1:04): ill go c3 pls",
    "Ben: c3",
    f"/note {MARKUP}",
    "Ben (12s): b2",
    "/undo a slip",
    "Ben: d4",
    "/fix 7 Ben: d5 -- mistyped",
    "/put a1 Ana -- lost by my mistake",
    "/tell Ben sorry about that",
    "/winner Ana Ben left",
)
DUEL = """\
'''Duel'''
for p in players:
    p.chips = 1
show("chips")
ask_both("pick a number", [1, 2])
better = ask_host("Whose is better?", players)
ask(better, "pick again", [1, 2])
win(better, "the better number")
"""

DROP_EACH = """async (pages) => {
    const verdict = document.getElementById("verdict"), found = [];
    document.body.hidden = true;  // Laying each one out would take most of the time.
    for (const page of pages) {
        const drop = new Event("drop", { cancelable: true });
        dispatchEvent(Object.assign(drop, { dataTransfer: { files: [new File([page], "other.html")] } }));
        for (let tries = 0; tries < 2000 && verdict.textContent.startsWith("Checking"); tries++) {
            await new Promise((go) => setTimeout(go));
        }
        const cancelled = [...document.querySelectorAll("#turns .cancelled")].map(({ id }) => Number(id.slice(6)));
        found.push([verdict.querySelector("h1").textContent, cancelled]);
    }
    return found;
}"""


@pytest.fixture
def proof(dmhost):
    dmhost("new", "square-up", "--dmo", "Ana", "--ec", "Ben", "--id", "m", "--no-images")
    answers = dmhost("play", "m", "--no-images", "--json", text="\n".join(LINES)).answers
    shown = dmhost("export", "m", "--format", "proof", "-o", "proof.html").out
    return Path("proof.html").absolute(), [answer["receipt"] for answer in answers], shown


def signed_anew(entries):
    previous = ""
    for entry in entries:
        previous = entry["receipt"] = receipt_for(entries[0]["key"], previous, entry)
    return entries


def broken_at_random(entries, random):
    entries = copy.deepcopy(entries)
    place, other = random.sample(range(len(entries)), 2)
    entry = entries[place]
    match random.randrange(7):
        case 0:
            entries[place], entries[other] = entries[other], entry
        case 1:
            entries[place], entries[other] = entries[other] | {"entry": place}, entry | {"entry": other}
        case 2:
            del entries[min(place, other)]
        case 3:
            entries.insert(other, entry)
        case 4:
            del entry[random.choice(list(entry))]
        case 5:
            entry["took"] = entry.get("took", 0) + 1
        case 6:
            key = random.choice([key for key, value in entry.items() if isinstance(value, str)])
            entry[key] = entry[key][:-1] + "é"
    return entries


def test_a_player_checks_a_proof_and_their_receipts(any_browser, proof):
    page, (path, receipts, _) = any_browser, proof
    page.goto(path.as_uri())
    assert "Entries 0 to 11" in page.text("#verdict", "whole") and "Ana won" in page.text("#about")
    assert all(words in page.text("#entry-2") for words in ("ill go c3 pls", "64 seconds", receipts[1]))
    rulings = page.text("#rulings")
    assert all(words in rulings for words in ("a slip", "mistyped", "Overruled by the host: lost by", "Ben left"))
    assert MARKUP[:40] in page.text("#entry-4") and page.run("() => document.title").startswith("Proof: Ana")
    assert page.run("() => performance.getEntriesByType('resource').filter((each) => !/^data:/.test(each.name))") == []
    page.click("#receipt"), page.type(receipts[-2][:12].upper().replace("0", "O"))
    page.text("#found", "receipt of entry 10"), page.text("#verdict", "entries 0 to 10 are the match")

    text, entries = path.read_text(encoding="utf-8"), read_record_or_proof(path).entries
    lines = text.split("\n")
    second = next(number for number, line in enumerate(lines) if line.startswith('{"entry": 2,'))
    lines[second : second + 2] = reversed(lines[second : second + 2])
    rebuilt = signed_anew([entry | {"took": 1} if entry["entry"] == 2 else dict(entry) for entry in entries])
    for number, (changed, verdict) in enumerate(
        [
            (text.replace('"move": "D4"', '"move": "D3"'), "altered at entry 7"),
            (text.replace('"took": 12,', '"took": 120,'), "altered at entry 5"),
            ("\n".join(lines), "altered at entry 2"),
            (page_text("m", entries[:9]), "receipt is not in this record"),
            (page_text("m", rebuilt), "receipt is not in this record"),
            (text[:2000], "cannot be read"),
        ]
    ):
        # The host's own script would say that all is well, and is never run.
        other = path.with_name(f"other-{number}.html")
        other.write_text(changed.replace("if (previous !== entry.receipt)", "if (false)"), encoding="utf-8")
        page.choose_file("#other", other)
        page.text("#verdict", other.name), page.text("#verdict", verdict)
    assert page.run("() => document.getElementById('illustrations')") is None


@pytest.fixture(scope="module")
def cases(tmp_path_factory):
    """Pages, each with the verdict that `verify` gives, and the lines that a replay finds to be cancelled."""
    records = [read_record(each).entries for each in sorted(FIXTURES.glob("*/*.yaml"))]
    assert {entries[0]["format"] for entries in records} == {1, 2, 3}
    unusual = {"1": 1.0, "10": 1e-07, "2": 2**70, "😀": [-0.0], "ｚ": "\x7f\x1f\\", "__proto__": {}}
    found = [(signed_anew([records[0][0] | {"setup": unusual}]), "stops before", set())]
    for entries in records:
        cancelled = Timeline(entries).cancelled() if any(map(is_correction, entries)) else set()
        found.append((entries, "is whole" if entries[-1]["over"] else "stops before", cancelled))
    random, path = Random(1), tmp_path_factory.mktemp("breaks") / "proof.html"
    for _ in range(60):
        entries = broken_at_random(random.choice(records)[:12], random)
        path.write_text(page_text("m", entries), encoding="utf-8")
        with pytest.raises(Altered) as altered:
            read_record_or_proof(path)
        found.append((entries, f"altered at entry {altered.value.entry}$", None))
    return found


def test_it_passes_every_fixture_and_agrees_with_verify_on_random_breaks(any_browser, cases, tmp_path):
    (path := tmp_path / "proof.html").write_text(page_text("m", Table("squava").timeline.entries), encoding="utf-8")
    any_browser.goto(path.as_uri())
    any_browser.text("#verdict", "stops before")
    shown = any_browser.run(DROP_EACH, [record_element("m", entries) for entries, _, _ in cases])
    for (entries, expected, cancelled), (verdict, struck_out) in zip(cases, shown, strict=True):
        assert re.search(expected, verdict)
        assert cancelled is None or cancelled == {n for n in struck_out if entries[n]["kind"] != "refusal"}


def test_it_lists_the_hosts_part_in_a_script_and_marks_the_turns_that_a_fix_reached(browser, dmhost):
    Path("duel.game").write_text(DUEL)
    dmhost("new", "duel.game", "--dmo", "Ana", "--ec", "Ben", "--id", "s", "--no-images")
    lines = ["Ana: 1", "Ben: 1", "/answer Ana", "/fix 2 Ben: 2", "/add Ben chips 1 -- owed", "/undo not owed"]
    dmhost("play", "s", "--no-images", text="\n".join([*lines, "/by-hand", "/say Well played", "/winner Ana best"]))
    dmhost("edit", "s", "--rename", "Ben=Bea")
    shown = dmhost("export", "s", "--format", "proof", "-o", "s.html").out
    assert all(words in shown for words in ("the game's script", "reason: not owed", "Well played", "the old name"))
    with browser.new_page() as page:
        page.goto(Path("s.html").absolute().as_uri())
        page.locator("#entry-0").wait_for()
        assert page.locator("#rulings li div").all_text_contents()[:-1] == [
            "The host's answer to the script",
            "Correction (Bea)",
            "Overruled by the host: owed (taken back by entry 6)",
            "Correction: not owed",
            "Script stopped: the host judges by hand",
            "Winner named by the host (Ana): best",
        ]
        reached = page.locator("#turns .entry", has_text="Entry 4 changed what came before")
        assert reached.evaluate_all("all => all.map(({ id }) => id)") == ["entry-3"]


def test_the_host_is_first_shown_what_is_private_and_may_stop(proof, dmhost, monkeypatch):
    assert all(words in proof[2] for words in ("a note: </script>", "to Ben alone: sorry", "from Ben, not accepted"))
    assert "sorry" in str(dmhost("export", "m", "--format", "proof", "-o", "p.html", "--json").json["warnings"])
    monkeypatch.setattr("host.screen.at_terminal", lambda: True)
    monkeypatch.setattr("host.console.wizard.confirm", lambda question: False)
    dmhost("export", "m", "--format", "proof", "-o", "no.html", status=1)
    assert not Path("no.html").exists()


def test_there_is_no_proof_of_one_players_view_or_of_a_match_in_play(proof, dmhost):
    assert "both players" in dmhost("export", "m", "--format", "proof", "--as", "Ben", "-o", "no.html", status=1).err
    dmhost("submit", "m", "/undo")
    assert "has a winner" in dmhost("export", "m", "--format", "proof", "--live", "-o", "no.html", status=1).err


def test_verify_takes_a_proof_and_a_receipt_as_it_is_retyped_but_import_takes_none(proof, dmhost):
    path, receipts, _ = proof
    for typed in (receipts[1][:12], f"m · Move 1 · receipt {receipts[1]}", receipts[1].replace("1", "l").upper()):
        assert dmhost("verify", path, "--receipt", typed, "--json").json["found"]["entry"] == 2
    assert "first 12" in dmhost("verify", path, "--receipt", receipts[1][:11], status=1).err
    assert "not a backup" in dmhost("import", path, status=1).out


def test_a_players_replay_has_their_own_words_and_nobody_elses(proof, dmhost):
    def sent(view):
        turns = dmhost("replay", "m", "--as", view, "--json").json["turns"]
        return [turn["sent"] for turn in turns if turn.get("sent")]

    assert (sent("Ana"), sent("Ben"), sent("public")) == (["first", "ill go c3 pls"], ["c3"], [])
    assert "> ill go c3 pls" in dmhost("replay", "m", "--as", "Ana").out
