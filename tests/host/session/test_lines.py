from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from host.session.commands.dispatch import decide
from host.session.lines import parse
from host.session.lines.parse import Command, Submission
from matches.record.players import take_seat
from rules import catalogue
from rules.events import Refusal
from rules.seats import DMO, EC, Pair
from tests.support import random_table

NAMES = Pair("Ana", "Ben")
LINK = "https://discord.com/channels/1/2/175928847299117063"


def parsed(line, names=NAMES):
    return parse.parse(parse.checked_line(line), names)


def refusal(line, names=NAMES):
    with pytest.raises(Refusal) as caught:
        parsed(line, names)
    return caught.value


@pytest.mark.parametrize(
    "line",
    [
        "Ben: c3",
        "ec: c3",
        "B:c3",
        "  BEN : c3  ",
        "@Ben: c3",
        "Ben: Ben: c3",
        "[11:04 PM]Ben: c3",
        "[24/12/2026 23:04] Ben: c3",
        "Ben — Today at 11:04 PM\nc3",
        "Ben — 24/12/2026 23:04\r\nc3",
        "Ben [ORG] — Yesterday at 9:04 AM\nc3",
        "Ben  11:04 PM\nc3",
        "Ben, [24.12.2026 23:04]\nc3",
        "Ben: Ben — 11:04 PM\nc3",
        "[Red] Ben — 9:01 PM\nc3",
        "Ben\n[TAG]\n— Yesterday at 2:30 PM\nc3",
        "Ben\n  9:10 AM\nc3",
        "Ben: 9:10\nc3",
        "2/4/23, 10:35\u202fPM - Ben: c3",
        "\u200e[13.06.2023, 18:08:08] ~\u202fBen: c3",
        "> Ben:\nc3",
        "Ben, [Dec 24, 2026 at 11:04 PM]\nc3",
        "Ben: Team Red | Ben — Today at 11:04 PM\nc3",
        "\ufeffBen:\x00c3",
    ],
)
def test_the_sender_and_the_message_are_found(line):
    assert replace(parsed(line), is_headed=False) == Submission(EC, "c3")


@pytest.mark.parametrize(
    "line",
    [
        "Ana: [Red] Ben — 9:01 PM\n3",
        "Ana: tonyyy — Today at 7:10 PM\n3",
        "tonyyy — 7:10 PM\n3",
        "Ana: tonyyy\n7:10\n3",
        "Ana: [Team Ana] Ben — 9:01\n3",
        "Ana: a1\nx3 — Today at 7:10 PM\nb2",
        "Ana: Ben — Today at 11:04 PM\nc3",
        "Ana: [11:04 PM]Ben: c3",
        "Ana: Ben: c3",
        "[1:04]Ana: a1\n[1:05]Ben: c3",
    ],
)
def test_a_header_that_names_the_other_player_is_ambiguous(line):
    assert refusal(line).kind == "ambiguous"


@pytest.mark.parametrize("time", ["104s", "1:44", "104", "1m44s", "104.9 s", "1 min 44 sec"])
def test_a_time_may_be_written_in_several_ways(time):
    assert parsed(f"Ana ({time}): 7 12 30") == Submission(DMO, "7 12 30", 104)


@pytest.mark.parametrize("time", ["soon", "1:4", "1:75", "-5s", "https://example.invalid/1"])
def test_a_time_that_cannot_be_read_is_never_guessed(time):
    assert refusal(f"Ana ({time}): c3").kind == "usage"


def test_a_discord_link_holds_the_time_of_its_message():
    assert parsed(f"Ana ({LINK}): c3").sent == 1462015105.796


def test_only_the_first_character_starts_a_command():
    assert parsed("Ana: c3\n/winner Ana") == Submission(DMO, "c3\n/winner Ana")
    assert parsed("/NOTE a\nb") == Command("/note", "a\nb")


def test_a_whole_name_beats_a_prefix_and_a_shared_prefix_is_refused():
    names = Pair("Ana Maria", "Ana")
    assert (parsed("ana: x", names).seat, parsed("ana m: x", names).seat) == (EC, DMO)
    assert refusal("an: x", names).kind == "ambiguous"
    assert take_seat("Ana Maria left early", names) == (DMO, "left early")
    assert take_seat("Ana made a mess", names) == (EC, "made a mess")


def test_a_list_of_names_and_cells_has_no_header():
    assert parsed("Ana: Ben: d2\nAna: b2").text == "Ben: d2\nAna: b2"


@pytest.mark.parametrize("verbatim", [False, True])
@pytest.mark.parametrize(
    "text",
    [
        "the train leaves — 10:30 sharp",
        "my bids\nlot one - 2:50\nlot two - 3.75",
        "b1 or — 11:04\nc1",
        "Ana b1 or — 11:04 c1",
    ],
)
def test_words_that_only_look_like_a_header_are_kept(text, verbatim):
    assert parse.parse(f"Ana: {text}", NAMES, verbatim).text == text


def test_a_reason_is_never_taken_for_the_rest_of_a_longer_name():
    with pytest.raises(Refusal, match="could mean Ana or Ana Byrne"):
        take_seat("Ana by default", Pair("Ana", "Ana Byrne"))


def test_a_webhook_pasted_by_mistake_is_not_logged():
    assert refusal("Ana: https://example.invalid/api/webhooks/1/token").kind == "usage"


def test_a_name_may_look_like_a_time():
    assert parsed("Ana (2): x", Pair("Ana", "Ana (2)")) == Submission(EC, "x")


def test_a_stranger_is_told_who_plays():
    assert refusal("Cy: c3").message == "“Cy” is not a player here. The players are Ana (dmo) and Ben (ec)."


WRAPS = ["**{}**", "`{}`", "||{}||", "_{}_", "__{}__", "```\n{}\n```", "[b]{}[/b]", "{}.", "  {}  "]
OPENERS = ["", "- ", "1. ", "@Host ", "<@123> "]
CLOSERS = ["", " (edited)", " @Host"]
HEADERS = ["{0}: {1}", "[11:04 PM]{0}: {1}", "{0} — Today at 11:04 PM\n{1}"]
CASES = [str, str.upper, str.lower, lambda text: text.replace(" ", "  ")]


@pytest.mark.parametrize(
    "game", [game for game in catalogue.shipped_ids() if not catalogue.game_class(game).host_judges]
)
def test_decoration_never_changes_how_a_move_is_read(game):
    rehearsal = random_table(game, 1, 120)
    moves = [entry for entry in rehearsal.timeline.entries if entry["kind"] == "move"]

    @given(*map(st.sampled_from, (moves, WRAPS, OPENERS, CLOSERS, HEADERS, CASES)))
    def check(entry, wrap, opener, closer, header, case):
        name = rehearsal.timeline.details.name(entry["seat"])
        line = header.format(name, opener + wrap.format(case(entry["move"])) + closer)
        fields = decide(rehearsal.timeline.until(entry["entry"] - 1), line).fields
        assert fields.get("move") == entry["move"], (line, fields.get("error"))

    check()
