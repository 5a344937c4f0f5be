"""Sheets as LibreOffice saves them, in its own format and in Excel's. `workbooks/` has the files."""

import shutil
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

import pytest

from host.setups.spreadsheets import read_table
from rules.events import Refusal

WORKBOOKS = Path(__file__).parent / "workbooks"


@pytest.mark.parametrize("name", ["season.xlsx", "season.ods"])
def test_a_cast_and_results_are_found_in_one_workbook_and_read_as_they_show(dmhost, archive, name):
    doubts = []
    assert read_table(WORKBOOKS / name, doubts.append)[3:5] == [
        ["", "Name", "Minus One", "Lphabet", "Outnumbered"],
        ["", "Zoë", "1", "1:07", "0.3"],
    ]
    assert len(doubts) == 1 and "only the sheet “Cast” was read" in doubts[0]
    only = "--set", "categories=Minus One, Lphabet"
    dmhost("new", "social-stratego", "--dmo", "Ana", "--ec", "Ben", "--id", "m", "--setup", WORKBOOKS / name, *only)
    assert [member["name"] for member in archive.entries("m")[0][0]["setup"]["cast"]] == ["Zoë", "Bo", "Cy"]

    recorded = dmhost("result", "--from", WORKBOOKS / name, "--season", "3", "--json").json
    found = [(each["episode"], each["date"], each["winner"]) for each in recorded["matches"]]
    assert found == [("1", "2026-11-02", "Ana"), ("2", "2026-12-01", "Ben")] and recorded["warnings"] == []
    assert [(row["dmo_score"], row["ec_score"]) for row in archive.summaries("reported")] == [(2, 10), (3, 1)]


def test_a_deck_is_read_from_a_sheet_with_a_pattern_on_several_lines_or_on_one(dmhost, archive):
    dmhost("new", "playthings", "--dmo", "Ana", "--ec", "Ben", "--id", "m", "--setup", WORKBOOKS / "cards.xlsx")
    assert archive.entries("m")[0][0]["setup"]["deck"] == [
        {"name": "Scout", "quantity": 3, "cost": 1, "worth": 1, "pattern": ".m.\ncmc\n.@.\n"},
        {"name": "Queen", "quantity": 2, "cost": 3, "worth": 2, "pattern": "xxx\nx@x\nxxx\n", "traits": ["free-move"]},
    ]


def test_a_decks_headings_are_found_below_other_rows_and_named_if_they_are_missing(dmhost, tmp_path):
    start = ("new", "playthings", "--dmo", "Ana", "--ec", "Ben", "--setup")
    rows = "Season 3,Episode 4,Cards\nName,Quantity,Cost,Worth,Pattern\nScout,5,1,1,m/@\n"
    (tmp_path / "cards.csv").write_text(rows, encoding="utf-8")
    dmhost(*start, "cards.csv")
    refused = dmhost(*start, WORKBOOKS / "season.ods", status=1)
    assert "headed name, quantity, cost, worth and pattern" in refused.err and "Zoë" not in refused.err


def with_sheet_changed(path, change):
    with ZipFile(WORKBOOKS / "cards.xlsx") as source, ZipFile(path, "w", ZIP_DEFLATED) as changed:
        for name in source.namelist():
            changed.writestr(name, change(source.read(name)) if name.endswith("sheet1.xml") else source.read(name))
    return path


def test_a_workbook_is_known_by_its_content_and_one_that_would_fill_the_memory_is_refused(tmp_path):
    assert read_table(Path(shutil.copy(WORKBOOKS / "cards.xlsx", tmp_path / "misnamed.csv")))[2][0] == "Scout"
    faults = {
        "row 1048576 and column 16384": lambda xml: xml.replace(b'r="G3"', b'r="XFD1048576"'),
        "unpacks to more than": lambda xml: xml + b" " * 40_000_000,
        "damaged": lambda xml: xml[: len(xml) * 2 // 3],
    }
    for cause, change in faults.items():
        with pytest.raises(Refusal, match=cause):
            read_table(with_sheet_changed(tmp_path / "changed.xlsx", change))
