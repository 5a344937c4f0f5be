"""An organiser's season: reported results, episodes, and who left."""

import csv
import os
import time
from pathlib import Path

import pytest
from PIL import Image

from matches.season.dates import checked_date
from rules.events import Refusal

SHEET = """Season results
Episode;Date;Game;DMO;EC;Winner;Score;Notes
1;02/11/2026;Coin Toss;Ana;Ben;ana;3-1;close
2;16/11/2026;square up;Cy;Zoë;Zoë;;
3;23/11/2026;Coin Toss;Ben;Zoë;Ben;2.5 to 2;Ben came back
Final;30/11/2026;Coin Toss;Ana;Ben;Ben;0–1;
"""


@pytest.fixture
def season(dmhost):
    Path("results.csv").write_bytes(SHEET.encode("cp1252"))
    dmhost("result", "--from", "results.csv", "--season", "3")
    dmhost("config", "name", "Example Host")

    def host(match_id, winner):
        dmhost("new", "square-up", "--dmo", "Ana", "--ec", "Ben", "--id", match_id, "--season", 3, "--episode", "final")
        dmhost("submit", match_id, f"/winner {winner} see tel:123")

    return host


def standing(dmhost):
    found = dmhost("season", 3, "--json").json
    return found["eliminated"], found["champion"]


def test_a_player_may_return_and_the_final_goes_to_the_most_wins(season, dmhost):
    season("f2", "Ana")
    assert standing(dmhost) == (["Cy", "Zoë"], None)
    season("f3", "Ana")
    assert standing(dmhost) == (["Cy", "Zoë", "Ben"], "Ana")
    dmhost("edit", "f3", "--void")
    assert standing(dmhost)[1] is None


def test_a_reported_result_keeps_its_date_and_claims_nothing_more(season, dmhost):
    *_, opener = dmhost("list", "--json").json["matches"]
    assert (opener["date"], opener["reported"], opener["game_title"]) == ("2026-11-02", True, "Coin Toss")
    told = dmhost("replay", opener["id"], "--json").json
    assert (told["rulings"], told["scores"], told["hosts"]) == ([], {"dmo": 3, "ec": 1}, [])
    assert "only reported" in dmhost("replay", opener["id"]).out + dmhost("verify", opener["id"]).out
    assert len(dmhost("list", "--game", "square-up", "--json").json["matches"]) == 1
    dmhost("edit", opener["id"], "--date", "5 Dec 2026", "--episode", 9)
    assert dmhost("list", "--json").json["matches"][0]["episode"] == "9"


def test_a_sheet_that_is_read_again_adds_only_its_new_rows_and_a_faulty_one_nothing(season, dmhost):
    Path("results.csv").write_text(SHEET + "Final;30/11/2026;Coin Toss;Ana;Ben;Ben;;\n", encoding="utf-16")
    assert dmhost("result", "--from", "results.csv", "--season", 3, "--json").json["same"] == 4
    Path("bad.csv").write_text(
        "game,dmo,ec,winner,date,score\nX,A,B,A,2026-01-01\nX,A,B,C,2026-01-01\nX,A,B,A,2026-01-01,01-Mar"
    )
    said = dmhost("result", "--from", "bad.csv", status=1).err
    assert "Row 3: The winner" in said and "Row 4" in said and len(dmhost("list", "--json").json["matches"]) == 5


def test_every_table_and_page_of_the_season(season, dmhost):
    season("final", "Ben")
    rows = list(csv.DictReader(dmhost("list", "--format", "csv").out.splitlines()))
    assert [(row["host"], row["dmo_score"]) for row in (rows[0], rows[-1])] == [("Example Host", "0"), ("", "3")]
    assert list(csv.DictReader(dmhost("season", 3, "--format", "csv").out.splitlines()))[-1]["champion"] == "Ben"
    assert "Square Up,2," in dmhost("standings", "--format", "csv", "--by-game").out
    assert Image.open(dmhost("season", 3, "--format", "png").out.strip()).copy().width >= 1000
    for form in ("wiki", "md", "html", "csv", "json", "sqlite", "gif", "yaml"):
        dmhost("export", "--season", 3, "--format", form, "-o", f"{form}/")
    index, page = (Path("wiki", name).read_text(encoding="utf-8") for name in ("_index.wiki", "final.wiki"))
    assert "[[Season 3 final|" in index and "3–1" in index and "Champion: Ben" in index
    assert "hosted by Example Host" in page and "Reason: see tel:123</nowiki>" in page
    assert "The host was Example Host." in dmhost("explain", "final", 1).out


def test_a_rename_reaches_reported_matches_and_the_old_name_still_finds_them(season, dmhost):
    dmhost("player", "Ben", "--rename", "Benedict")
    dmhost("result", "--game", "X", "--dmo", "Ben", "--ec", "Cy", "--winner", "ben", "--date", "2026-12-01")
    assert [row["winner"] for row in dmhost("list", "--player", "Ben", "--json").json["matches"]][:2] == [
        "Benedict"
    ] * 2


@pytest.mark.skipif(not hasattr(time, "tzset"), reason="the time zone cannot be changed here")
def test_an_evening_in_hawaii_keeps_its_own_date(dmhost, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setitem(os.environ, "TZ", "HST10")
        patch.setattr("time.time", lambda: 1_798_185_600)
        time.tzset()
        dmhost("new", "squava", "--dmo", "Ana", "--ec", "Ben")
    time.tzset()
    [row] = dmhost("list", "--json").json["matches"]
    assert (row["date"], row["started"]) == ("2026-12-24", "2026-12-25T08:00:00Z")


@pytest.mark.parametrize(
    "text", ["2026/11/2", "2.11.2026", "Mon, Nov 2nd, 2026", "2-Nov-26", "46328", "2026-11-02 20:00:00"]
)
def test_a_date_is_read_as_people_write_it(text):
    assert checked_date(text) == "2026-11-02"


@pytest.mark.parametrize("text", ["02/11/2026", "2026-02-30", "soon", "Nov 2"])
def test_a_doubtful_date_is_refused(text):
    with pytest.raises(Refusal):
        checked_date(text)


def test_a_rename_keeps_the_name_that_a_co_host_gave_the_opponent(dmhost, tmp_path):
    for archive in ("archive", "co-host"):
        dmhost("config", "mirror", tmp_path / "mirror", "--archive", archive)
    dmhost("new", "squava", "--dmo", "Ana", "--ec", "Ben", "--id", "m", "--no-images")
    dmhost("import", "mirror/m", "--archive", "co-host")
    dmhost("edit", "m", "--rename", "Ben=Benedict", "--archive", "co-host")
    dmhost("player", "Ana", "--rename", "Anna")
    [match] = dmhost("list", "--json").json["matches"]
    assert (match["dmo"], match["ec"]) == ("Anna", "Benedict")
