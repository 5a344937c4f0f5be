"""After a hand-over, by a file or by the mirror, the match goes on as if one host had it."""

import json
import os
import re
from contextlib import contextmanager
from pathlib import Path
from random import Random
from types import SimpleNamespace
from unittest.mock import patch

import pytest

from host.backups.packing import write_backup
from host.backups.restoring import Options, import_file
from host.chat.running import RunningBot
from host.cli.consoles import session_in
from host.console.piped import PipedConsole
from host.plugins.contract import random_lines
from host.session.inbox import process, receive
from host.session.lines.inbox_storage import Received
from host.session.worker import SessionWorker
from host.settings import Settings
from matches.examples import PLAYERS, example
from matches.store.archive import Archive
from matches.store.match import Match, opening_fields
from rules.seats import Seat, View
from tests.host.chat.conftest import discord  # noqa: F401
from tests.host.chat.fake_discord import ANAS, BENS, ROOM, TOKEN, FakeDiscord
from tests.host.chat.hosting import USERS, entries, prepare, rows, settled
from tests.support import continued, session_for

OTHER = ("--archive", "other")
POKER = ("new", "indian-poker", "--dmo", "Ana", "--ec", "Ben", "--id", "m", "--no-images", "--json")
DEAL = example("indian-poker").lines[0]
THIS_COMPUTERS = ("clock offset", "clock changed at", "restored", "first ids", "mirror seen", "was handed over")


def kept_of(archive):
    """All that the database holds beside the record, less ids and what holds for one computer alone."""
    outbox = [tuple(row)[1:] for row in archive.db.rows("SELECT * FROM outbox ORDER BY id")]
    values = {row["key"]: json.loads(row["value"]) for row in archive.db.rows("SELECT * FROM desk")}
    return outbox, {key: value for key, value in values.items() if value and not key.startswith(THIS_COMPUTERS)}


@pytest.mark.parametrize("by", ["file", "mirror"])
@pytest.mark.parametrize("game", ["indian-poker", "line-control", "geonim", "doors-from-failure"])
def test_two_hosts_who_take_turns_at_random_do_just_what_one_would(tmp_path, game, by):
    random, moment = Random(game + by), [2e9]
    (mirror := tmp_path / "drive").mkdir()
    settings = Settings(mirror=str(mirror) if by == "mirror" else "")
    with Archive(tmp_path / "one") as one, Archive(tmp_path / "a") as first, Archive(tmp_path / "b") as second:
        fields, archives = opening_fields(game, PLAYERS, example(game).setup, "seed"), [first, second]
        alone = session_for(Match(one, "m"), Settings(), False, lambda: moment[0])
        host = session_for(Match(first, "m"), settings, False, lambda: moment[0])
        alone.open(dict(fields)), host.open(dict(fields))
        for _ in range(50):
            moment[0] += random.randrange(40)
            move = next(random_lines(continued(alone.timeline), random), "/undo")
            fix = f"/fix {random.randrange(len(alone.timeline.entries))} drop"
            others = ["/copy", "/copy", "/posted", "/skip", "/undo", fix, "/clock +30", "/post score", "Ana: zz 99"]
            line = move if random.random() < 0.4 else random.choice([*others, "/clock pause", "/clock resume"])
            expected, answer = alone.answer(line), host.answer(line)
            assert (answer.queued, answer.to_copy, answer.entry) == (expected.queued, expected.to_copy, expected.entry)
            if random.random() < 0.25:
                archives.reverse()
                if by == "file":
                    import_file(archives[0], write_backup(archives[1], ["m"], tmp_path / "m.zip").path, Options())
                elif not archives[0].holds("m"):
                    import_file(archives[0], mirror / "m/record.yaml", Options())
                host = session_for(Match(archives[0], "m"), settings, False, lambda: moment[0])
                host.read_mirror()
                for found, expected in zip(kept_of(archives[0]), kept_of(one), strict=True):
                    assert found == expected
        assert archives[0].record("m") == one.record("m") and second.holds("m")


def hand_over(dmhost, source="archive", target="other"):
    dmhost("backup", "m", "-o", f"{source}.zip", "--archive", source)
    return dmhost("import", f"{source}.zip", "--archive", target)


def waiting(folder):
    return rows(folder, "SELECT entry, audience FROM outbox WHERE done = 0")


def test_what_either_copy_delivered_counts_even_where_the_records_are_the_same(dmhost):
    dmhost(*POKER), dmhost("submit", "m", DEAL, "--no-images"), hand_over(dmhost)
    assert waiting("other") == waiting("archive") == [(0, "public"), (1, "public"), (1, "dmo"), (1, "ec")]
    dmhost("play", "m", text="/copy 1\n/copy 2\n"), dmhost("play", "m", *OTHER, text="/copy 3\n/copy 4\n")
    assert hand_over(dmhost, "other", "archive").out.startswith("m: same")
    assert waiting("archive") == [] and "not started" not in dmhost("submit", "m", "/clock").out
    dmhost("submit", "m", "/clock pause"), dmhost("import", "other.zip")
    assert "paused" in dmhost("submit", "m", "/clock").out.lower()


def test_a_post_that_one_host_made_and_the_other_took_back_unposted_is_pointed_out(dmhost):
    dmhost("new", "square-up", *POKER[2:]), dmhost("play", "m", text="/posted\nAna: first\n"), hand_over(dmhost)
    dmhost("submit", "m", "/posted"), dmhost("submit", "m", "/undo", *OTHER)
    assert "no correction went out" in hand_over(dmhost, "other", "archive").err


def test_on_leaving_the_co_host_is_told_which_file_to_send_back(dmhost):
    dmhost("new", "square-up", *POKER[2:]), dmhost("backup", "m", "-o", "m.zip")
    assert "send" not in dmhost("play", "m").err
    dmhost("play", "m.zip", *OTHER, text="Ana: first\n")
    back = re.search(r"send this file.*: (.*\.zip)", dmhost("play", "m", *OTHER, text="Ana: c3\n").err)[1]
    assert list(Path("other/m").glob("*.zip")) == [Path(back).relative_to(Path.cwd())]
    taken = dmhost("import", back)
    assert taken.out.startswith("m: extended") and "C3" in dmhost("show", "m", "--json").json["cells"]
    assert "Only records" not in taken.err
    for source in ("archive/m", "archive/m/record.yaml"):
        assert "Only records" in dmhost("import", source, "--archive", "third").err


def test_a_whole_archive_is_a_hand_over_only_when_it_is_opened_to_play(dmhost):
    dmhost("new", "square-up", *POKER[2:]), dmhost("backup", "-o", "all.zip")
    assert "send this file" in dmhost("play", "all.zip", *OTHER).err
    dmhost("import", "all.zip", "--archive", "third")
    assert "send" not in dmhost("play", "m", "--archive", "third").err


def test_a_match_in_play_is_in_a_new_mirror_at_once_and_nothing_need_be_sent_back(dmhost):
    dmhost(*POKER), dmhost("config", "mirror", "drive"), dmhost("config", "mirror", "drive", *OTHER)
    assert "send" not in dmhost("play", "drive/m", *OTHER).err and waiting("other") == waiting("archive") != []
    assert "send this file" in dmhost("play", "drive/m", "--archive", "without a mirror").err


def test_the_posts_go_on_in_the_dialect_that_they_began_in(dmhost):
    dmhost("config", "chat", "discord", *OTHER)
    dmhost("new", "square-up", "--dmo", "_Ana_", *POKER[4:]), hand_over(dmhost)
    assert "\\" not in dmhost("submit", "m", "dmo: first", "--json", *OTHER).json["public"]


def test_a_bare_record_says_what_it_cannot_know_and_offers_the_last_steps_posts(dmhost):
    dmhost(*POKER)
    dealt = dmhost("submit", "m", DEAL, "--json").json["private"]
    opened = dmhost("play", "archive/m/record.yaml", "--json", "--no-images", *OTHER, text="/copy\n/post last\n")
    assert "cannot say what was posted" in opened.err and dealt["Ana"].splitlines()[0] in opened.err
    copied, offered = opened.answers
    assert "/post last" in copied["host"] and all(offered["private"][name].startswith(dealt[name]) for name in dealt)
    assert [audience for _, audience in waiting("other")].count("dmo") > 0


def test_the_first_correction_after_a_bare_record_tells_only_what_changed(dmhost):
    dmhost("new", "square-up", *POKER[2:])
    dmhost("play", "m", "--no-images", text="Ana: first\nAna: a1\nBen: e5\nAna: c3\nBen: e1\n")
    told = dmhost("play", "archive/m/record.yaml", "--json", *OTHER, text="/fix 2 Ana: a2\n").json["public"]
    assert "A2" in told and not any(cell in told for cell in ("E5", "C3", "E1"))


def test_a_restored_message_waits_for_the_host_and_is_entered_once(new_session, archive, tmp_path):
    session = new_session("square-up", "Ana: first", "/posted")
    receive(session, [Received(7, Seat.DMO, View.PUBLIC, 1, "c3", session.now() + 1)], {"1": 7})
    with Archive(tmp_path / "other") as other:
        import_file(other, write_backup(archive, ["m"], tmp_path / "m.zip").path, Options())
        co_host = session_for(Match(other, "m"), Settings(), False)
        assert process(co_host, takes_plain=True).waiting.is_plain_move and co_host.answer("/accept").entry == 2
        import_file(archive, write_backup(other, ["m"], tmp_path / "back.zip").path, Options())
    assert session.inbox.fate_of(7) == "taken"


def test_a_mirror_whose_files_have_not_all_arrived_stops_no_turn_and_is_read_later(dmhost):
    dmhost("config", "mirror", "drive"), dmhost("config", "mirror", "drive", *OTHER)
    dmhost("new", "square-up", *POKER[2:-2])
    [picture] = Path("drive/m").glob("*/public/000.png")
    picture.rename("late.png")
    assert "left out" in dmhost("play", "drive/m/record.yaml", *OTHER).err and waiting("other") == []
    Path("late.png").rename(picture)
    assert "000.png" in dmhost("play", "m", *OTHER, text="/copy 2\n").out


@contextmanager
def hosting(server, folder):
    """The bot with `--auto`. It runs in this process, since one for each hand-over would take far longer."""
    console = PipedConsole(as_json=True)
    with (
        patch.dict(os.environ, server.environment),
        SessionWorker(session_in(Path(folder), "m", True, "discord")) as worker,
        RunningBot(worker, TOKEN, console, is_auto=True),
    ):
        host = SimpleNamespace(discord=server, folder=folder)
        yield lambda line: worker.answer(lambda session: session.answer(line), console.on_answer), host


def said(server):
    """The bot's posts in each channel, without what depends on the time."""
    return {
        channel: [
            (re.sub(r"Receipt \w+|<t:\d+:\w>", "", post["content"]), len(post["attachments"]))
            for post in server.posts(channel)
        ]
        for channel in (ROOM, ANAS, BENS)
    }


def test_three_hand_overs_and_back_with_the_bot_make_the_posts_of_one_host(discord, dmhost, tmp_path):  # noqa: F811
    shifts = [
        [("Ana", "placer"), ("Ana", "a1 b2 c3")],
        [("Ben", "g7"), "/undo a slip"],
        [("Ben", "g6")],
        ["/fix 2 Ana: a1 b2 c4 -- mistyped", ("Ben", "d4 d5 d6")],
        ["/say Half time"],
        [("Ana", "d4"), "/undo"],
        [("Ana", "f1")],
    ]

    def play(server, folder, shift):
        """A shift begins by posting what was left, and a correction at its end is handed over unposted."""
        with hosting(server, folder) as (enter, host):
            enter("/send")
            for line in shift:
                settled(host, count := len(entries(folder)))
                if line is shift[-1] and isinstance(line, str):
                    break
                enter(line) if isinstance(line, str) else server.say(*USERS[line[0]], line[1])
                settled(host, count + 1)
        if isinstance(shift[-1], str):
            dmhost("submit", "m", shift[-1], "--archive", folder)

    prepare("alone", "line-control"), prepare("archive", "line-control")
    with FakeDiscord() as reference:
        play(reference, "alone", [line for shift in shifts for line in shift])
    folders = ["archive", "other"]
    for shift in shifts:
        play(discord, folders[0], shift)
        hand_over(dmhost, *folders)
        folders.reverse()
    assert said(discord) == said(reference) and any("Taken back" in text for text, _ in said(discord)[ROOM])


def test_restored_items_wait_even_under_auto_and_are_not_posted_twice(discord, dmhost):  # noqa: F811
    prepare("archive", "indian-poker", lines=[DEAL]), hand_over(dmhost)
    with hosting(discord, "other") as (enter, co_host):
        enter("/say Hello")
        # The first host posts them after all, and the co-host cannot know.
        with hosting(discord, "archive") as (_, host):
            settled(host, 2)
        before = said(discord)
        # Discord remembers a nonce for only a few minutes.
        discord.remembers_nonces = False
        assert len(waiting("other")) > len(rows("archive", "SELECT 1 FROM outbox WHERE fate = 'delivered'"))
        enter("/send"), settled(co_host, 3)
    after = said(discord)
    assert "Hello" in after[ROOM].pop()[0] and after == before
