"""The console lines and the JSON answer, as a program sees them."""

import subprocess
from pathlib import Path

import pytest
from PIL import Image

from tests.support import DMHOST, json_lines

KEYS = "ok error match game entry waiting scores over winner bout cells hands public private host images receipt moves"


@pytest.fixture
def match(dmhost):
    def start(game, *options):
        dmhost("new", game, "--dmo", "Ana", "--ec", "Ben", "--id", "m", *options)
        return lambda *lines: dmhost("play", "m", "--json", text="".join(f"{line}\n" for line in lines)).answers

    return start


def test_every_answer_has_every_key(dmhost):
    answers = [
        dmhost("new", "square-up", "--dmo", "Ana", "--ec", "Ben", "--id", "m", "--json").json,
        dmhost("submit", "m", "Ana: first", "--json").json,
        dmhost("submit", "m", "Ana: nonsense", "--json", status=1).json,
        dmhost("show", "m", "--json").json,
        *dmhost("play", "m", "--json", text="/help\n\n/nonsense\n").answers,
    ]
    assert [answer["ok"] for answer in answers] == [True, True, False, True, True, True, False]
    assert all(set(KEYS.split()) <= set(answer) for answer in answers)


def test_a_move_is_answered_with_the_post_the_picture_and_the_position(match):
    _, answer = match("square-up")("Ana: first", "Ana: c3")
    assert (
        answer["public"] == "Ana places C3.\n\nScore: Ana 0, Ben 0.\nStone 2 of 24. Ben to place a stone (90 seconds)."
    )
    assert (answer["entry"], answer["waiting"], answer["cells"]) == (
        2,
        ["Ben"],
        {"C3": {"owner": "Ana", "piece": None}},
    )
    assert Path(answer["images"]["public"]).parts[-3:] == ("m", "public", "002.png")
    with Image.open(answer["images"]["public"]) as image:
        assert image.width >= 1000 and image.height >= 600
    assert answer["outbox"][0]["content"] == answer["public"]


def test_a_refusal_is_logged_and_told_to_its_sender_alone(match):
    *_, before, refused = match("square-up")("Ana: first", "Ana: c3", "Ben: c3")
    assert refused["error"] == {
        "kind": "illegal",
        "message": "C3 already holds Ana's stone.",
        "rule": "square-up.place",
    }
    assert (refused["public"], list(refused["private"]), refused["images"]) == ("", ["Ben"], {})
    assert "/enforce Ben does this: Ben's message was invalid. Ben misses the turn: +1 to Ana." in refused["host"]
    assert (refused["entry"], refused["cells"]) == (3, before["cells"])


def test_a_message_pasted_under_the_wrong_name_is_neither_logged_nor_passed_on(match):
    _, answer = match("line-control")("Ana: placer", "Ben: [11:04 PM]Ana: a1 b2 c3")
    assert (answer["error"]["kind"], answer["entry"], answer["private"]) == ("ambiguous", 1, {})


@pytest.mark.parametrize(
    ("lines", "allowed"),
    [
        (["Ana: z9"], True),
        (["Ana: z9", "/note thinking", "/award Ben 1 style"], True),
        ([], False),
        (["Ana: z9", "Ana: a1", "Ben: b1"], False),
        (["Ana: z9", "/enforce Ana", "Ben: b1"], False),
        (["Ana: a1", "Ana: z9", "Ben: b1"], False),
    ],
)
def test_only_an_awaited_players_latest_slip_can_be_enforced(match, lines, allowed):
    assert match("square-up")("Ana: first", *lines, "/enforce Ana")[-1]["ok"] is allowed


def test_check_logs_nothing_and_keeps_a_sealed_move_sealed(match):
    *_, sealed, check = match("line-control")("Ana: placer", "Ana: a1 b2 c3", "/check Ben: d4")
    assert check["ok"] and (check["entry"], check["receipt"]) == (sealed["entry"], sealed["receipt"])
    assert "Read as: D4" in check["host"] and "B2" not in check["host"]


def test_moves_are_listed_for_an_awaited_player_unless_there_are_too_many(match):
    _, placer, blocker, _, done = match("line-control")(
        "Ana: placer", "/moves Ana", "/moves Ben", "Ben: a1", "/moves Ben"
    )
    assert (placer["ok"], placer["moves"], len(blocker["moves"]), done["ok"]) == (True, None, 49, False)


def test_rulings_need_a_reason_which_is_posted_and_a_note_is_not(match):
    bare, award, note, forfeit = match("square-up")(
        "/award Ana 2", "/award Ana -2 spoke", "/note secret", "/forfeit Ana left"
    )
    assert not bare["ok"] and "reason" in bare["error"]["message"]
    assert award["scores"] == {"Ana": -2, "Ben": 0} and "Reason: spoke" in award["public"]
    assert (note["public"], note["private"], note["outbox"]) == ("", {}, [])
    assert (forfeit["over"], forfeit["winner"], forfeit["waiting"]) == (True, "Ben", [])


def test_a_command_is_never_posted_as_part_of_a_reason(match):
    chained, refused = match("freeform", "--set", "board=3x3")(
        "/award Ana 1 well played; /put a1 Ben Bomb hidden", "/forfeit Ana spoke; /put a2 Ben Bomb hidden"
    )
    assert "well played" in chained["public"] and "Bomb" not in chained["public"]
    assert not refused["ok"] and refused["public"] == ""


def test_a_finished_match_takes_no_move_until_it_is_reopened(match):
    *_, late, undo = match("squava")("/winner Ana by default", "Ana: first", "/undo")
    assert (late["error"]["kind"], undo["over"], undo["waiting"]) == ("out-of-turn", False, ["Ana"])


def test_a_picture_is_written_only_when_a_view_changes_and_never_over_another(match):
    answers = match("line-control")("Ana: placer", "Ana: a1 b2 c3", "Ana: a1 b2 c4", "Ben: g7", "/undo", "Ben: g6")
    names = [[Path(path).name for path in answer["images"].values()] for answer in answers]
    assert names == [["001.png"], [], [], ["002.png"], ["003.png"], ["004.png"]]


def test_without_images_the_board_goes_out_as_text(dmhost):
    dmhost("new", "squava", "--dmo", "Ana", "--ec", "Ben", "--id", "m", "--chat", "discord")
    answer = dmhost("play", "m", "--no-images", "--json", text="Ana: first\n").json
    assert answer["images"] == {} and "```\n    A  B  C  D  E  F\n" in answer["outbox"][0]["content"]


def test_each_piped_line_is_answered_before_the_next_is_read(match):
    match("squava")
    with subprocess.Popen([*DMHOST, "play", "m", "--json"], stdin=subprocess.PIPE, stdout=subprocess.PIPE) as console:
        for line, waiting in ((b"Ana: second\n", ["Ben"]), (b"/timeout Ben\n", ["Ben"])):
            console.stdin.write(line)
            console.stdin.flush()
            assert json_lines(console.stdout.readline())[0]["waiting"] == waiting
    assert console.returncode == 0


@pytest.mark.parametrize(
    ("arguments", "status", "words"),
    [
        (["show", "nothing"], 1, "There is no match “nothing”"),
        (["rules", "sqava"], 1, "Did you mean squava?"),
        (["new", "squava"], 2, "both players"),
        (["new", "squava", "--dmo", "Ana", "--ec", "ANA"], 1, "different names"),
        (["new", "squava", "--dmo", "Host", "--ec", "Ben"], 1, "a seat or a view"),
        (["new", "squava", "--dmo", "Ana", "--ec", "Ben", "--id", "con"], 1, "Windows"),
        (["new", "squava", "--dmo", "Ana", "--ec", "Ben", "--id", "../x"], 1, "cannot be a match's id"),
        (["new", "squava", "--dmo", "Ana", "--ec", "Ben", "--id", "m"], 1, "already a match"),
        (["new", "squava", "--dmo", "Ana", "--ec", "Ben", "--chat", "irc"], 1, "bbcode"),
        (["show", "m", "--at", "9"], 1, "0 to 0"),
        (["show", "m", "--as", "spectator"], 1, "--live"),
        (["board", "m", "-o", "archive/m/record.yaml"], 1, "belongs to the archive"),
        (["board", "m", "-o", "archive/settings.json"], 1, "belongs to the archive"),
        (["config", "colour"], 1, "no setting"),
        (["export", "m", "-o", "x.doc"], 2, "--format"),
    ],
)
def test_a_mistake_gets_its_cause_and_the_right_status(match, dmhost, arguments, status, words):
    match("squava")
    assert words in " ".join(dmhost(*arguments, status=status).err.replace("│", " ").split())


def test_a_match_that_has_its_games_id_still_has_its_own_rules(dmhost):
    dmhost("new", "square-up", "--dmo", "Ana", "--ec", "Ben", "--id", "square-up", "--set", "tilted=false")
    assert "Tilted squares count" not in dmhost("rules", "square-up").out


def test_a_short_seed_gets_a_warning(dmhost):
    assert "guess" in dmhost("new", "squava", "--dmo", "Ana", "--ec", "Ben", "--seed", "x", "--json").json["host"]


def test_the_demo_plays_a_whole_match_and_leaves_the_archive_alone(dmhost, tmp_path):
    demo = dmhost("demo", "--json").json
    assert (demo["game"], demo["over"]) == ("cheese-hole", True)
    assert len(list(Path(demo["pictures"]).glob("*.png"))) == demo["entry"] + 1
    assert dmhost("verify", demo["record"], "--json").json["winner"] == demo["winner"]
    assert not (tmp_path / "archive").exists()


def test_practice_on_a_copy_changes_nothing_and_is_stamped(match, dmhost):
    *_, real = match("squava")("Ana: first", "/note here")
    practice = dmhost("try", "m", "--at", "1", "--json", text="/timeout Ana\n/winner Ben practice\n").answers[-1]
    assert practice["winner"] == "Ben" and dmhost("show", "m", "--json").json["receipt"] == real["receipt"]
    with Image.open(practice["images"]["public"]) as image:
        assert image.convert("RGB").getpixel((5, 5)) == (252, 196, 40)


def test_practice_does_not_show_the_real_matchs_secret_board(match, dmhost):
    match("squava", "--set", "board=..#\\n...")
    moves = dmhost("try", "m", "--json", text="Ana: first\n/moves\n").answers[-1]["moves"]
    assert len(moves) == 32


def test_settings_are_kept_and_used(dmhost):
    dmhost("config", "name", "Example Host")
    dmhost("config", "chat", "BBCode")
    assert dmhost("config", "chat").out == "bbcode\n"
    assert (
        dmhost("new", "squava", "--dmo", "Ana", "--ec", "Ben", "--id", "m", "--json").json["public"].startswith("[b]")
    )
    assert "host: Example Host" in Path("archive/m/record.yaml").read_text(encoding="utf-8")


def test_rules_posts_are_numbered_fit_and_hold_no_secret(match, dmhost):
    match("squava", "--set", "board=..#\\n...", "--set", "four_and_three=win")
    files = [Path(name) for name in dmhost("rules", "m", "-o", "posts", "--json").json["files"]]
    assert files == sorted(files) and [file.suffix for file in files[:2]] == [".txt", ".png"]
    texts = [file.read_text(encoding="utf-8") for file in files if file.suffix == ".txt"]
    assert "both a four and a three wins" in texts[0] and "..#" not in "".join(texts)
    assert max(map(len, texts)) <= 2001
