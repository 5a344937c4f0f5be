"""An organiser's results sheet, read again after it has been changed."""

import json
from pathlib import Path

import pytest

HEADINGS = "episode,date,game,dmo,ec,winner,score"
FIRST = "1,2026-11-02,Coin Toss,Ana,Ben,Ana,3-1"
SECOND = "2,2026-11-09,Dice,Cy,Ana,Ana,"
UNNUMBERED = "game,dmo,ec,winner,date,id"


@pytest.fixture
def read(dmhost):
    def run(*rows, headings=HEADINGS, season=("--season", "3"), status=0):
        Path("results.csv").write_text("\n".join([headings, *rows]), encoding="utf-8")
        return dmhost("result", "--from", "results.csv", *season, "--json", status=status).json

    return run


@pytest.fixture
def listed(dmhost):
    """The archive's matches, the oldest first."""

    def run(*keys):
        matches = dmhost("list", "--json").json["matches"][::-1]
        return [tuple(match[key] for key in keys) if keys[1:] else match[keys[0]] for match in matches]

    return run


@pytest.fixture
def answering(monkeypatch, dmhost):
    """Read the sheet again at a terminal, and give the questions that were asked."""

    def run(reply):
        asked = []
        monkeypatch.setattr("host.screen.at_terminal", lambda: True)
        monkeypatch.setattr("host.console.wizard.confirm", lambda question: asked.append(question) or reply)
        dmhost("result", "--from", "results.csv", "--season", 3)
        return asked

    return run


def test_a_corrected_winner_is_shown_recorded_and_followed_everywhere(read, listed, dmhost):
    read(FIRST, SECOND)
    Path("results.csv").write_text(f"{HEADINGS}\n1,2026-11-02,Coin Toss,Ana,Ben,Ben,1-3\n{SECOND}")
    said = dmhost("result", "--from", "results.csv", "--season", 3).out
    assert "coin-toss-20261102 is corrected: winner from Ana to Ben, score from 3–1 to 1–3." in said
    assert listed("winner", "entry") == [("Ben", 1), ("Ana", 0)]
    assert dmhost("verify", "coin-toss-20261102", "--json").json["winner"] == "Ben"
    players = dmhost("standings", "--json").json["players"]
    assert [(p["name"], p["won"], p["lost"]) for p in players] == [("Ben", 1, 0), ("Ana", 1, 1), ("Cy", 0, 1)]
    assert dmhost("season", 3, "--json").json["eliminated"] == ["Cy"]
    dmhost("export", "--season", 3, "-o", "season.json")
    exported = json.loads(Path("season.json").read_text(encoding="utf-8"))["matches"][0]
    assert (exported["winner"], exported["scores"]) == ("Ben", {"dmo": 1, "ec": 3})
    again = dmhost("result", "--from", "results.csv", "--season", 3, "--json").json
    assert (again["matches"], again["corrected"], again["same"]) == ([], [], 2)


@pytest.mark.parametrize(
    ("row", "expected"),
    [
        ("1,2026-11-03,Coin Toss,Ana,Ben,Ana,3-1", {"date": "2026-11-03"}),
        ("Ep 1,2026-11-02,Coin Toss,ana,BEN,ben,", {"winner": "Ben", "scores": None}),
        ("1,2026-11-02,Coin Toss,Ana,Ben,Ana,2.5 to 2", {"scores": {"dmo": 2.5, "ec": 2}}),
        ("1,2026-11-02,Coin Toss,Ben,Ana,Ana,1-3", {"players": {"dmo": "Ben", "ec": "Ana"}, "winner": "Ana"}),
        ('1,2026-11-02,"A -- b; {c}: ""d"" C:\\x",Ana,Ben,Ana,3-1', {"game_title": 'A -- b; {c}: "d" C:\\x'}),
    ],
)
def test_any_value_can_be_corrected(read, listed, dmhost, row, expected):
    read(FIRST)
    [corrected] = read(row)["corrected"]
    told = dmhost("replay", corrected["match"], "--json").json
    assert listed("id") == [corrected["match"]] and {key: told[key] for key in expected} == expected
    assert read(row)["same"] == 1
    assert read(FIRST)["corrected"] and listed("dmo", "winner", "date") == [("Ana", "Ana", "2026-11-02")]
    dmhost("verify", corrected["match"])


def test_a_readers_replay_says_that_the_winner_was_corrected(read, dmhost):
    read("1,2026-11-02,Coin Toss,Ana,Ben,Ana,")
    read("1,2026-11-02,Coin Toss,Ana,Ben,Ben,")
    assert "winner from Ana to Ben" in dmhost("replay", "coin-toss-20261102").out


def test_a_corrected_game_is_counted_and_found_as_that_game(read, dmhost):
    read("1,2026-11-02,Squava,Ana,Ben,Ana,")
    read("1,2026-11-02,square up,Ana,Ben,Ana,")
    assert [game["game"] for game in dmhost("standings", "--json").json["games"]] == ["square-up"]
    found = {game: dmhost("list", "--game", game, "--json").json["matches"] for game in ("squava", "square-up")}
    assert (found["squava"], found["square-up"][0]["game"]) == ([], "square-up")


def test_a_row_with_an_id_may_change_in_everything(read, listed):
    headings = f"id,season,{HEADINGS}"
    read(f"opener,3,{FIRST}", headings=headings)
    read(f"opener,4,{SECOND}", headings=headings)
    assert listed("id", "season", "episode", "game_title", "dmo") == [("opener", "4", "2", "Dice", "Cy")]
    read(f"rematch,4,{SECOND}", headings=headings)
    assert listed("id") == ["opener", "rematch"]
    assert "Rows 2 and 3" in read(f"x,3,{FIRST}", f"x,3,{SECOND}", headings=headings, status=1)["error"]["message"]


def test_the_rows_of_one_pair_in_one_episode_are_known_by_their_order(read, listed):
    def final(*winners):
        return read(*(f"final,2026-11-30,Dice,Ana,Ben,{winner}," for winner in winners))

    final("Ana", "Ben")
    assert len(final("Ben", "Ana")["corrected"]) == 2
    assert len(final("Ben", "Ana", "Ana")["matches"]) == 1
    assert [each["match"] for each in final("Ben", "Ben", "Ana")["corrected"]] == ["dice-20261130-2"]
    assert listed("winner") == ["Ben", "Ben", "Ana"]


def test_a_sheet_that_is_only_sorted_anew_changes_nothing(read):
    bouts = ["final,2026-11-29,Dice,Ana,Ben,Ana,", "final,2026-11-30,Coin Toss,Ana,Ben,Ben,"]
    read(*bouts)
    assert read(*bouts[::-1])["same"] == 2


def test_a_pair_may_meet_again_in_another_episode_or_season(read, listed):
    read(FIRST)
    read(f"2{FIRST[1:]}")
    read(FIRST, season=("--season", "4"))
    assert sorted(listed("season", "episode")) == [("3", "1"), ("3", "2"), ("4", "1")]


def test_with_neither_id_nor_episode_a_differing_row_is_refused_or_asked_about(read, listed, answering):
    read("Dice,Ana,Ben,Ana,2026-11-02", headings=UNNUMBERED)
    changed = ("Dice,Cy,Ben,Cy,2026-11-01", "Dice,Ana,Ben,Ben,2026-11-02")
    said = read(*changed, headings=UNNUMBERED, status=1)["error"]["message"]
    assert "Row 3" in said and "dice-20261102" in said and "winner from Ana to Ben" in said
    assert listed("winner") == ["Ana"]
    assert len(answering(True)) == 1 and listed("winner") == ["Cy", "Ben"]
    read("Dice,Ana,Ben,Ana,2026-11-09", headings=UNNUMBERED, status=1)
    assert len(answering(False)) == 1 and listed("winner") == ["Cy", "Ben", "Ana"]


def test_an_id_settles_a_doubtful_row_and_a_rematch_beside_its_old_row_is_not_doubted(read, listed):
    read("Dice,Ana,Ben,Ana,2026-11-02", headings=UNNUMBERED)
    read("Dice,Ana,Ben,Ben,2026-11-02,dice-20261102", headings=UNNUMBERED)
    read("Dice,Ana,Ben,Ben,2026-11-02", "Dice,Ana,Ben,Ana,2026-11-09", headings=UNNUMBERED)
    read("Dice,Ana,Ben,Ben,2026-11-16,third", headings=UNNUMBERED)
    assert listed("winner") == ["Ben", "Ana", "Ben"]


@pytest.mark.parametrize("row", [f"7{FIRST[1:]}", FIRST.replace("Ben", "Benn")])
def test_a_corrected_episode_or_name_is_asked_about_and_not_doubled(read, listed, answering, row):
    read(FIRST, SECOND)
    assert "coin-toss-20261102" in read(row, SECOND, status=1)["error"]["message"]
    answering(True)
    assert listed("episode", "ec")[:-1] == [(row[0], row.split(",")[4])]


def test_what_a_sheet_leaves_out_is_kept_and_what_it_adds_is_filled_in(read, listed, dmhost):
    read("Coin Toss,Ana,Ben,Ana,2026-11-02", headings=UNNUMBERED, season=())
    assert len(read(FIRST)["corrected"]) == 1
    assert read("Coin Toss,Ana,Ben,Ana,2026-11-02,my-id", headings=UNNUMBERED, season=())["same"] == 1
    read(FIRST.replace("Ana,3-1", "Ben,1-3"), season=(), status=1)
    assert listed("season", "episode") == [("3", "1")] and "3–1" in dmhost("list").out


@pytest.mark.parametrize(
    "command",
    [
        ("edit", "coin-toss-20261102", "--episode", "9"),
        ("edit", "coin-toss-20261102", "--rename", "Ben=Benedict"),
        ("edit", "coin-toss-20261102", "--void"),
        ("submit", "coin-toss-20261102", "/fix setup winner=ec"),
        ("player", "Ben", "--rename", "Benedict"),
    ],
)
def test_an_unchanged_row_never_takes_back_what_was_corrected_here(read, listed, dmhost, command):
    read(FIRST.replace("3-1", "2-1"))
    read(FIRST)
    dmhost(*command)
    before = listed("entry", "episode", "ec", "winner", "void")
    assert read(FIRST)["same"] == 1 and listed("entry", "episode", "ec", "winner", "void") == before


def test_of_a_result_that_was_doubled_the_copy_that_counts_is_corrected(read, listed, dmhost):
    match = ("--game", "Coin Toss", "--dmo", "Ana", "--ec", "Ben", "--date", "2026-11-02", "--season", 3)
    for winner in ("Ben", "Ana"):
        dmhost("result", *match, "--episode", 1, "--winner", winner)
    assert "coin-toss-20261102 --void" in read("1,2026-11-02,Coin Toss,Ana,Ben,Ana,")["warnings"][0]
    dmhost("edit", "coin-toss-20261102", "--void")
    assert read(FIRST)["corrected"][0]["match"] == "coin-toss-20261102-2"


def test_a_row_for_a_match_that_was_hosted_here_neither_doubles_nor_changes_it(read, listed, new_session, dmhost):
    new_session("squava", "/winner Ana example")
    dmhost("edit", "m", "--date", "2026-11-02")
    assert read("1,2026-11-02,Squava,Ana,Ben,Ana,")["same"] == 1
    said = read("Squava,Ana,Ben,Ben,2026-11-02,m", headings=UNNUMBERED, status=1)["error"]["message"]
    assert "hosted with dmhost" in said and listed("winner", "entry") == [("Ana", 2)]


@pytest.mark.parametrize(
    "row",
    [
        "Total,,,,,,4",
        ",,Totals:,2,2,2,",
        "TOTAL,,2 matches,,,Ana 2,",
        "Summe,,,,,2,",
        ",,,,,,4",
        "Kept by Cy",
        HEADINGS,
    ],
)
def test_a_totals_row_is_left_out_and_said_to_be(read, row):
    found = read(FIRST, row, SECOND)
    assert (len(found["matches"]), found["skipped"]) == (2, [3])


@pytest.mark.parametrize("row", ["3,,Total War,Ana,Ben,Ana,", "3,soon,Dice,Total,Ben,Ben,", "3,2026-11-16,Dice,Ana,,,"])
def test_a_faulty_match_is_no_totals_row(read, listed, row):
    assert "Row 3" in read(FIRST, row, status=1)["error"]["message"] and listed("id") == []


def test_several_keys_of_a_setup_are_fixed_in_one_entry(new_session):
    session = new_session("square-up", "/fix setup {tilted: false, challenger: ec}")
    assert (session.timeline.now.setup["tilted"], session.timeline.now.setup["challenger"]) == (False, "ec")
