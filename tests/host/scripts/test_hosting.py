"""A script through the commands: its files, its faults and their rescue, and all that is made from its record."""

import json
import shutil
from pathlib import Path
from textwrap import dedent

import pytest
from PIL import Image

from host.exports.job import FORMATS
from host.posts.pictures import post_in
from host.scripts.finding import STARTERS
from host.settings import Settings
from matches.store.archive import Archive
from matches.store.match import Match
from rules.scripts.game import game_of
from tests.support import session_for

DUEL = '''
    """Number Duel

    Both pick up to {top}. The code is {code}.
    """
    TOP = setting("top", 5, "The highest pick.")
    CODE = setting("code", "xyzzy", "A password.", secret=True)
    clock(60)
    show("score")
    tell(ec, f"Your luck is {roll(1000)}.")
    for number in (1, 2):
        stage(f"Round {number} for {dmo}")
        picks = ask_both("pick", range(TOP + 1), missed=0)
        say(f"The ratio is {picks[dmo] / picks[ec]}.")  # plugh
        picks[dmo] > picks[ec] and setattr(dmo, "score", dmo.score + 1)
    win(higher(lambda p: p.score), "more points")
'''
MENDED = dedent(DUEL).lstrip("\n").replace("/ picks[ec]", "/ (picks[ec] or 1)")


def pixels(path):
    with Image.open(path) as picture:
        return picture.convert("RGB")


def test_a_record_holds_its_script_and_needs_no_other_file(dmhost, start, play, tmp_path):
    opening = start(DUEL, "--set", "top=3", name="My Duel.game")
    assert opening["game"] == "My Duel" and "Both pick up to 3. The code is (secret)." in opening["public"]
    assert opening["private"]["Ben"].startswith("Your luck is") and "luck" not in opening["public"]
    assert play("Ana: 2", "Ben: 1", "Ana: 4", "Ana: 3", "Ben: 1")[-1]["winner"] == "Ana"
    shutil.copy("archive/m/record.yaml", "copy.yaml")
    shutil.rmtree("archive")
    Path("My Duel.game").unlink()
    assert dmhost("verify", "copy.yaml", "--json").json["winner"] == "Ana"
    dmhost("import", "copy.yaml")
    assert "Number Duel" in dmhost("list").out and "Number Duel" in dmhost("rules", "m").out


def test_only_the_host_is_ever_given_the_script_or_a_secret_setting(dmhost, start, play):
    start(DUEL)
    play("Ana: 2", "Ben: 1", "Ana: 3", "Ben: 1")
    explained = dmhost("explain", "m", 2, "--as", "host", "--json").json["script"]
    assert 'Line 13: say(f"The ratio is {picks[dmo] / picks[ec]}.")  # plugh' in explained
    for view in ("public", "Ana", "spectator"):
        # A proof is the whole record of a finished match, for both players.
        for form in set(FORMATS) - {"proof"}:
            dmhost("export", "m", "--format", form, "--as", view, "-o", f"out/{view}/m.{form}", status=None)
        seen = [dmhost(*command, "--as", view).out for command in (("replay", "m"), ("explain", "m", 2), ("show", "m"))]
        seen += [path.read_bytes().decode("utf-8", "ignore") for path in Path("out", view).iterdir()]
        assert len(seen) > 9 and "The ratio is 2.0" in seen[0] and "Round 1 for Ana" in seen[0]
        assert not [word for word in ("plugh", "xyzzy", "‹dmo›") for text in seen if word in text]
        assert any("Your luck" in text for text in seen) == (view == "spectator")


def test_rules_setup_preview_try_and_demo_take_a_script(dmhost):
    Path("duel.game").write_text(MENDED, encoding="utf-8")
    dmhost("setup", "duel.game", "-o", "s.yaml")
    assert "# The highest pick.\ntop: 5" in Path("s.yaml").read_text() and "new duel.game" in Path("s.yaml").read_text()
    Path("s.yaml").write_text("Top: 9")
    assert "Both pick up to 9." in dmhost("rules", "duel.game", "--setup", "s.yaml").out
    assert "Both pick up to 5." in dmhost("rules", "duel.game").out
    assert dmhost("rules", "duel.game", "-o", "rules", "--json").json["files"]
    assert dmhost("preview", "duel.game", "-o", "preview", "--json").json["files"]
    assert "it must be a number" in dmhost("preview", "duel.game", "--set", "top=lots", status=1).err
    assert dmhost("try", "duel.game", "--json", text="Ana: 1\n").answers[-1]["waiting"] == ["Ben"]
    assert dmhost("demo", "duel.game", "--json", "--no-images").json["over"]


def test_a_setting_keeps_the_form_that_its_default_has(start):
    text = """
        values = setting("values", {1: (2, "a")}, "")
        note(repr([values, setting("json", ["x"], ""), setting("sizes", list(range(2)), ""), setting("rate", 1, "")]))
        win(ask(dmo, "go", players))
    """
    Path("s.yaml").write_text("values: {3: [4, 5]}\njson: [1]\nsizes: [7]\nrate: 0.5")
    assert "[{3: (4, '5')}, ['1'], [7], 0.5]" in start(text, "--setup", "s.yaml")["host"]


@pytest.mark.parametrize(
    "saved",
    [
        MENDED.encode("utf-16"),
        MENDED.replace("\n", "\r\n").encode("utf-8-sig"),
        f"Here is the script:\n\n```python\n{MENDED}```\n\nI assumed a few things.".encode(),
        MENDED.replace("    ", "\xa0" * 4).encode("cp1252"),
    ],
    ids=["utf-16", "notepad", "an assistant's answer", "hard spaces"],
)
def test_a_script_in_the_games_folder_is_known_by_its_id_however_it_was_saved(dmhost, saved):
    Path("games").mkdir()
    Path("games/duel.game.txt").write_bytes(saved)
    Path("games/broken.game").write_text("x = (")
    listed = dmhost("games", "--json").json
    assert listed["games"][-1]["title"] == "Number Duel" and "broken.game was left out" in listed["warnings"][0]
    assert dmhost("new", "duel", "--dmo", "Ana", "--ec", "Ben", "--json").json["waiting"] == ["Ana", "Ben"]
    assert "line 1" in dmhost("new", "broken", "--dmo", "Ana", "--ec", "Ben", status=1).err


def test_a_script_named_like_a_shipped_game_stays_itself(dmhost, start, play):
    start(DUEL, name="squava.game")
    assert play("Ana: 2")[0]["ok"] and "Number Duel" in dmhost("explain", "m", 0).out + dmhost("list").out


def test_a_fault_loses_nothing_posts_nothing_and_pauses_the_clock_until_the_script_is_mended(start, play):
    assert "ZeroDivisionError" in " ".join(start(DUEL)["warnings"])
    Path("mended.game").write_text(MENDED, encoding="utf-8")
    _, sealed, fault, clock, mend, again = play(
        "/posted", "Ana: 2", "Ben: 0", "/clock", "/fix setup script=mended.game", "Ben: 0"
    )
    assert (fault["error"]["kind"], fault["entry"]) == ("fault", sealed["entry"])
    assert "line 13" in fault["error"]["message"]
    assert (fault["outbox"], fault["public"], fault["private"]) == ([], "", {})
    assert "/by-hand" in fault["host"] and "paused" in clock["host"]
    assert mend["ok"] and mend["outbox"] == [] and "The ratio is 2.0" in again["public"]
    assert play("/undo", "/undo", "Ben: 0")[-1]["error"]["kind"] == "fault"


@pytest.mark.parametrize(
    ("old", "new", "first", "listed"),
    [
        ("roll(1000)", "roll(3)", [], "Draw 1: roll gave"),
        ("The ratio", "That ratio", ["/posted"], "Taken back: The ratio is 2.0."),
        ("Your luck", "Thy luck", ["/posted"], "Posted to Ben"),
        ('"pick"', '"choose"', ["/posted"], "Posted to the room"),
        ("Both pick", "Each picks", ["/posted"], "Now in force: Each picks up to 5."),
    ],
)
def test_a_mend_that_changes_the_past_lists_it_and_waits_for_the_host(dmhost, start, play, old, new, first, listed):
    start(DUEL, "--seed", "fixed")
    Path("mended.game").write_text(MENDED.replace(old, new), encoding="utf-8")
    refused = play("Ana: 2", "Ben: 1", *first, "/fix setup script=mended.game -- a slip")[-1]
    assert not refused["ok"] and listed in refused["error"]["message"] and refused["entry"] == 2
    assert play(refused["proposal"])[0]["ok"] and dmhost("verify", "m", "--json").json["ok"]


def test_a_mend_before_anything_is_posted_just_replaces_the_opening(start, play):
    start(DUEL, "--set", "top=3")
    Path("mended.game").write_text(MENDED.replace("Your luck", "Thy luck").replace('"top", 5', '"top", 7'))
    [mend] = play("/fix setup script=mended.game")
    posts = {item["to"]: item["content"] for item in mend["outbox"] if item["kind"] == "text"}
    assert posts["Ben"].startswith("Thy luck")
    with Archive(Path("archive")) as archive:
        waiting = " ".join(item.content for item in session_for(Match(archive, "m"), Settings()).outbox.waiting())
    assert "Both pick up to 3." in waiting and "Thy luck" in waiting and "Your luck" not in waiting


def test_a_dry_run_shows_what_follows_only_if_the_script_is_open(dmhost, start, play):
    text = "for p in turns(dmo, 2):\n    ask(p, 'go', [1, 2])\n    say('Then this.')\nwin(dmo)"
    start(text)
    assert "Then this." in play("/check Ana: 1")[0]["host"]
    shutil.rmtree("archive")
    start(f"roll(6)\n{text}")
    checked = play("/check Ana: 1", "Ana: 1")[0]["host"]
    assert "Read as: 1" in checked and "Then this." not in checked
    assert "Ana: 2" in dmhost("explain", "m", 1, "--instead", "Ana: 2", "--as", "host").out


def test_the_hosts_pictures_come_from_beside_the_script_and_travel_in_a_backup(dmhost, start, play):
    Path("quiz").mkdir()
    for name in ("quiz/one.png", "quiz/two.png", "elsewhere.png"):
        shutil.copy(STARTERS / "stars-1.png", name)
    Path("quiz/link.png").symlink_to(Path("elsewhere.png").absolute())
    text = """
        picture("one.png")
        for name in ["two.png", "gone.png", "link.png"]:
            ask(dmo, "go", [1])
            picture(name, to=ec)
        win(ask(dmo, "go", players))
    """
    assert start(text, name="quiz/q.game")["outbox"][1]["content"].startswith("posts/picture-public")
    dmhost("backup", "m", "-o", "m.zip")
    shutil.rmtree("archive"), shutil.rmtree("quiz")
    dmhost("import", "m.zip")
    shown, *missing = play("Ana: 1", "Ana: 1", "Ana: 1")
    [picture] = [item for item in shown["outbox"] if (item["to"], item["kind"]) == ("Ben", "picture")]
    assert pixels(Path("archive/m", picture["content"])).width > 500
    assert "two.png" not in json.dumps(shown["private"])
    assert all(answer["ok"] and "Post it yourself" in answer["warnings"][0] for answer in missing)


def test_post_board_posts_the_table_as_it_then_was(start, play):
    text = """
        b = Board(2, 2)
        b[ask(dmo, "go", b.cells)] = Piece(dmo)
        post_board()
        b.clear()
        win(ask(dmo, "go", players))
    """
    start(text)
    [answer] = play("Ana: a1")
    pictures = [Path("archive/m", item["content"]) for item in answer["outbox"] if item["kind"] == "picture"]
    assert [path.name for path in pictures] == ["001.png", "002.png"] and answer["cells"] == {}
    then, now, at_first = (pixels(path) for path in (*pictures, "archive/m/public/000.png"))
    on_a1 = [picture.getpixel((190, 260)) for picture in (then, now, at_first)]
    assert on_a1[0] != on_a1[1] == on_a1[2]


def test_markup_from_a_script_or_a_player_stays_text(dmhost, start, play):
    text = """
        \"\"\"<b>@everyone</b>\"\"\"
        b = Board(2, 2, title="<script>alert(1)</script>")
        stage("<img src=x onerror=alert(2)>")
        table.word = ask(dmo, "**go** <i>", TEXT)
        show("word")
        say(f"@everyone ||{table.word}|| \\x1b[2J")
        win(dmo, "<script>alert(3)</script>")
    """
    opening = start(text, "--chat", "discord")["public"]
    [answer] = play("Ana: <script>alert(4)</script> _now_ @here")
    assert not [
        mark for mark in ("@everyone", "@here", "||", "\x1b", " _now_", "**go") if mark in opening + answer["public"]
    ]
    dmhost("export", "m", "--format", "html", "-o", "m.html")
    page = Path("m.html").read_text(encoding="utf-8")
    assert "alert(4)" in page and "<script>alert" not in page and "<img src=x" not in page


def test_a_saved_channel_rebuilds_a_script_that_does_not_draw(dmhost):
    moves = ["a6", "b6", "a5", "b5", "gl hf", "a4", "b4", "a3"]
    messages = [
        {
            "id": str(10**17 + number),
            "type": "Default",
            "timestamp": f"2026-01-01T10:00:{number:02}+00:00",
            "content": move,
            "author": {"id": "12"[who], "name": ("Ana", "Ben")[who], "isBot": False},
        }
        for number, (who, move) in enumerate(zip((0, 1, 0, 1, 1, 0, 1, 0), moves, strict=True))
    ]
    Path("room.json").write_text(json.dumps({"channel": {"id": "1", "name": "room"}, "messages": messages}))
    rebuild = ("rebuild", "room.json", "--dmo", "Ana", "--ec", "Ben", "--game")
    assert dmhost(*rebuild, "in-a-row", "--json").json["winner"] == "Ana"
    assert "draws that a log cannot give" in dmhost(*rebuild, "sealed-bids", status=1).err


def test_each_way_to_overrule_a_script_is_marked_as_the_hosts(dmhost, start, play):
    text = "b = Board(2, 2)\nshow('score')\nfor p in turns(dmo, 9): ask(p, 'go', b.cells)\nwin(dmo)"
    start(text)
    Path("mended.game").write_text(text.replace("9", "7"))
    lines = ("/put a1 Ana", "/paint b2 red -- my slip", "/set Ana score 2", "/fix setup script=mended.game", "/by-hand")
    assert all(answer["ok"] for answer in play("Ana: a2", *lines))
    overrulings = dmhost("verify", "m", "--json").json["overrulings"]
    assert [(each["entry"], each["stands"]) for each in overrulings] == [(number, True) for number in range(2, 7)]
    assert overrulings[1]["text"].endswith("paints B2 red. Reason: my slip") and "replaced" in overrulings[3]["text"]
    assert "overruled by the host" in dmhost("explain", "m", 3).out
    dmhost("export", "m", "--format", "md", "-o", "m.md")
    for shown in (dmhost("replay", "m").out, Path("m.md").read_text(encoding="utf-8")):
        assert shown.lower().count("overruled by the host") == 3


def test_the_host_is_told_when_a_step_resolves_past_a_doubtful_change_of_move(dmhost, start, play):
    start(DUEL)
    *_, resolved = play("Ana: 2", "Ana: actually 3", "Ben: 1")
    assert "/fix 1 Ana: 3" in resolved["host"]
    # A picture's caption runs the lines together.
    picture = next(
        item["content"] for item in resolved["outbox"] if (item["to"], item["kind"]) == ("public", "picture")
    )
    assert "Ana: 2. Ben: 1. The ratio" in post_in(Path("archive/m", picture))


def test_a_long_settings_help_shows_its_form_and_no_secret():
    text = f"setting('questions', {[{'ask': 'Capital of Peru?', 'answer': 'Lima'}] * 3}, 'The quiz.', secret=True)"
    field = game_of(text).setup_model().options()["questions"]
    assert field.description == 'The quiz. Write it like [{"ask": "...", "answer": "..."}]'
