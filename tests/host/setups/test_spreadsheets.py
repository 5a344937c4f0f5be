"""A spreadsheet as hosts save it: first as rows of text, and then as the cast of a match."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from host.setups.roster_sheets import with_roster
from host.setups.setup_files import given_setup
from host.setups.spreadsheets import read_table
from rules.events import Refusal
from rules.games.social_stratego.setup import StrategoSetup
from rules.setup import SetupFaults

CLEAN = "Name,Minus One,Lphabet,Outnumbered\nZoë,1,1:07,2\nJosé,2,0:58,2\nCy,3,0:58,1\n"
CAST = [
    {"name": "Zoë", "Minus One": 1, "Lphabet": "1:07", "Outnumbered": 2},
    {"name": "José", "Minus One": 2, "Lphabet": "0:58", "Outnumbered": 2},
    {"name": "Cy", "Minus One": 3, "Lphabet": "0:58", "Outnumbered": 1},
]


@pytest.fixture
def saved(tmp_path):
    def save(content, name="cast.csv"):
        (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        return tmp_path / name

    return save


@pytest.fixture
def setup_of(saved):
    return lambda content, *pairs: StrategoSetup.checked(
        given_setup(StrategoSetup, None, [f"cast={saved(content)}", *pairs])
    )


@pytest.fixture
def faults_of(setup_of):
    def faults(content, *pairs):
        with pytest.raises(SetupFaults) as caught:
            setup_of(content, *pairs)
        return caught.value.faults

    return faults


def each_line(pattern, text=CLEAN):
    return "".join(pattern.format(line, number or "") + "\n" for number, line in enumerate(text.splitlines()))


def column(*cells):
    return "Name,Game\n" + "".join(f'Member {number},"{cell}"\n' for number, cell in enumerate(cells))


def test_empty_rows_are_kept_so_that_row_numbers_are_the_hosts(saved):
    assert read_table(saved('Title\n\n"a\nb", c \n,\n')) == [["Title"], [], ["a b", "c"], []]


def test_the_separator_is_not_the_mark_that_is_merely_commonest(saved):
    rows = read_table(saved("Name;Score\nDoe, J, Jr;1,5\nRoe, K, Sr;2,5\n"))
    assert rows == [["Name", "Score"], ["Doe, J, Jr", "1,5"], ["Roe, K, Sr", "2,5"]]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ('Name,Game\n"Ada,1\nBo,2\n', "in row 2, the quotation mark before “Ada,1” is not closed"),
        ('Name,Game\n"Ada,1\n"Bo,2\nCy,3\n', "in row 2, the quotation mark"),
        (b"PK\x03\x04 a workbook", "is damaged, or is no workbook"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "is no spreadsheet"),
        ("a," + "b" * 200_000, "cannot be read as CSV"),
    ],
    ids=["open quote", "two open quotes", "workbook", "picture", "endless cell"],
)
def test_a_file_that_is_no_table_is_refused_with_the_cause(saved, content, cause):
    with pytest.raises(Refusal, match=cause):
        read_table(saved(content))


SAME_CAST = {
    "clean": CLEAN,
    "semicolons": CLEAN.replace(",", ";"),
    "tabs": CLEAN.replace(",", "\t"),
    "byte-order mark and CRLF": CLEAN.replace("\n", "\r\n").encode("utf-8-sig"),
    "Windows encoding": CLEAN.encode("cp1252"),
    "Excel's Unicode Text": CLEAN.replace(",", "\t").encode("utf-16"),
    "UTF-8 that Excel took for Western text": CLEAN.encode().decode("cp1252"),
    "accents apart": CLEAN.replace("ë", "e\u0308"),
    "invisible characters": CLEAN.replace("Cy,", "\u200bCy\xa0,"),
    "sep line": "sep=;\n" + CLEAN.replace(",", ";"),
    "whole rows in one cell": each_line('"{}"'),
    "spaces and quotes": each_line('"{}"', CLEAN.replace(",", '", "')),
    "chat table": "```\n" + each_line("|{}|", CLEAN.replace("\n", "\n---,---\n", 1).replace(",", " | ")) + "```",
    "titles": "Season 4 results,,,\nExported by,the host\nEpisode,9\n\n" + CLEAN,
    "group headings": ",Week 1,Week 2,Week 3\n" + CLEAN,
    "units": CLEAN.replace("\n", "\n,-,(m:ss),\n", 1),
    "empty rows": each_line("{}\n,,,"),
    "empty columns": each_line(",{},,"),
    "row numbers": each_line("{1},{0}"),
    "no heading over the names": CLEAN.removeprefix("Name"),
    "names last": "Minus One,Lphabet,Outnumbered,Player\n1,1:07,2,Zoë\n2,0:58,2,José\n3,0:58,1,Cy",
    "remarks": CLEAN.replace("Outnumbered", "Outnumbered,Notes").replace("1:07,2", '1:07,2,"late, twice"'),
    "headings again": CLEAN.replace("Cy,", "Name,Minus One,Lphabet,Outnumbered\nCy,"),
    "totals and a footnote": CLEAN + "Average,2,1:01,1.67\n\nTimes are from the replay.\n",
    "hours": CLEAN.replace("1:07", "0:01:07").replace("0:58", "00:00:58.000"),
    "times of day": CLEAN.replace("1:07", "12:01:07 AM").replace("0:58", "12:00:58 AM"),
    "time units": CLEAN.replace("1:07", "1m 7s").replace("0:58", "58s"),
    "ordinals": CLEAN.replace(",2\n", ",T-2nd\n").replace(",1\n", ",1st\n").replace(",3,", ",3rd place,"),
    "other ties": CLEAN.replace("7,2", "7,=2").replace("8,2", "8,2nd (tie)"),
    "number formats": CLEAN.replace(",1,", ",1.0,").replace(",3,", ",3.00E+00,").replace(",2,", ',="2",'),
}


@pytest.mark.parametrize("form", SAME_CAST)
def test_a_sheet_gives_the_same_cast_however_it_was_saved(setup_of, form):
    assert setup_of(SAME_CAST[form]).cast == CAST


def test_a_setup_saved_by_notepad_finds_the_sheet_beside_it(saved):
    saved(CLEAN)
    setup = saved("Cast: “cast.csv”\r\nupset:\t3\r\nMissing: Last\r\n".encode("utf-16"), "setup.yaml")
    checked = StrategoSetup.checked(given_setup(StrategoSetup, setup))
    assert (checked.cast, checked.upset, checked.missing) == (CAST, [3], "last")


def test_categories_chooses_the_columns(setup_of):
    sheet = "Tribe,Name,Votes,Lphabet,Minus One\nNorth,Ada,4,2,950\nNorth,Bo,0,1,1200\n"
    cast = setup_of(sheet, "categories={minus one: High, LPHABET: place}").read_cast()
    assert cast.ranks == {"Ada": {"Lphabet": 2, "Minus One": 2}, "Bo": {"Lphabet": 1, "Minus One": 1}}


@pytest.mark.parametrize(
    ("kind", "cells", "ranks"),
    [
        ("auto", ["10:02", "9:59", "9:59", "9:59.5"], [4, 1, 1, 3]),
        ("auto", ["1:00:30", "59:10", "DNF", ""], [2, 1, 3, 3]),
        ("auto", ["25:10:00", "23:59", "1:07"], [3, 2, 1]),
        ("auto", ["5", "T-2nd", "T-2nd", "n/a"], [5, 2, 2, 6]),
        ("time", ["58.5", "102", "7"], [2, 3, 1]),
        ("high", ["1,250.5", "980", "-15", "980 pts", "DQ"], [1, 2, 4, 2, 5]),
        ("high", ["1.250,5", "9,75", "10"], [1, 3, 2]),
        ("high", ["1,234", "12,000", "2,500"], [3, 1, 2]),
        ("high", ["1.2340", "950", "45%"], [2, 1, 3]),
        ("low", ["0", "12", "−3"], [2, 3, 1]),
    ],
)
def test_results_are_ranked_and_rank_the_same_from_the_record(setup_of, kind, cells, ranks):
    setup = setup_of(column(*cells), f"categories.Game={kind}", "missing=last")
    again = StrategoSetup.checked(json.loads(json.dumps(setup.plain(), sort_keys=True)))
    assert [own["Game"] for own in again.read_cast().ranks.values()] == ranks
    assert again.cast == setup.cast


@pytest.mark.parametrize(
    ("kind", "cells", "fault"),
    [
        ("high", ["950", "1,234"], "row 3 (Member 1), column B (Game): “1,234” could be thousands or a fraction"),
        ("auto", ["1:07", "0:58:00"], "row 3 (Member 1), column B (Game): “0:58:00” could be hours and minutes"),
        ("auto", ["1:07", "1:30", "58"], "row 4 (Member 2), column B (Game): “58” is a placement or a bare number"),
        ("auto", ["1", "2", "0:58"], "row 4 (Member 2), column B (Game): “0:58” is a time, in a column of placements"),
        ("auto", ["1250", "980", "3"], "row 2 (Member 0), column B (Game): “1250”, like most of this column, is no"),
        ("time", ["1:07", "1:75"], "row 3 (Member 1), column B (Game): “1:75” is not a time"),
    ],
)
def test_a_result_with_two_readings_or_none_is_never_guessed(faults_of, kind, cells, fault):
    [found] = faults_of(column(*cells), f"categories.Game={kind}")
    assert found.startswith(f"cast: {fault}")


@pytest.mark.parametrize(
    ("sheet", "fault"),
    [
        (CLEAN.partition("\n")[2], "no row holds headings"),
        ("Ada,1,1:00,3\n" + CLEAN, "row 1 looks like a member's"),
        ("Name,Tribe,Game\n,North,1\n,South,2\n", "row 2, column A (Name): there is no name"),
        ("Minus One,Lphabet\n1,2\n2,1\n", "no column holds names"),
        (CLEAN.replace("Cy,3", "Cy,Jr,3"), "row 4, column E: “1” is in a column with no heading"),
        (CLEAN + "Total,6,3:03,5\nMax,3,1:07,2\n", "row 5 (Total) is a summary"),
        (CLEAN + "\nMary Jane\n", "row 6 (Mary Jane), column B (Minus One): it is empty"),
        (CLEAN.replace("Lphabet", "minus one"), "column C (minus one): the heading repeats that of column B"),
        ("Name,Game,Notes\nAda,1,\nBo,2,late\n", "row 3 (Bo), column C (Notes): “late”"),
        (column(*range(1, 52)), "1 to 50 members, and this has 51"),
        ("", "this has none"),
    ],
)
def test_a_sheet_of_the_wrong_shape_is_refused_with_its_place(faults_of, sheet, fault):
    assert fault in "\n".join(faults_of(sheet))


def test_names_stay_text(setup_of):
    names = ["007", "1e+03", "NO", "null", "3/4", "=SUM(B2)", "{upset}", "**Bo**", "1:07 Kid", "DNF"]
    sheet = "Name,Game\n" + "".join(f"{name},{place}\n" for place, name in enumerate([*names, "‹ec›"], 1))
    assert [row["name"] for row in setup_of(sheet).cast] == [*names, "<ec>"]


def test_names_in_another_alphabets_encoding_raise_a_doubt(setup_of):
    assert "garbled" in " ".join(setup_of("Name,Game\nНаташа,1\n".encode("cp1251")).doubts())
    assert "garbled" not in " ".join(setup_of(CLEAN).doubts())


def test_preview_gives_every_fault_at_once_with_its_row_and_column(dmhost, saved):
    sheet = "Results\n\nName,Minus One,Lphabet\nAda,1,DNF\nFlag,2,1:07\nada,x,0:58\nB2,,0:59\n"
    answer = dmhost("preview", "social-stratego", f"--set=cast={saved(sheet)}", "--set=reveal=no", "--json", status=1)
    assert [fault.split(": ")[:2] for fault in answer.json["faults"]] == [
        ["cast", "row 5, column A (Name)"],
        ["cast", "row 6, column A (Name)"],
        ["cast", "row 7, column A (Name)"],
        ["cast", "row 6 (ada), column B (Minus One)"],
        ["cast", "row 7 (B2), column B (Minus One)"],
        ["cast", "row 4 (Ada), column C (Lphabet)"],
        ["reveal", "it must be 'stay' or 'battle', not no."],
    ]


def test_preview_draws_the_cast_and_warns_of_numbers_that_nobody_has(dmhost, saved):
    answer = dmhost("preview", "social-stratego", f"--set=cast={saved(CLEAN)}", "--set=defuse=3,4", "-o", "p", "--json")
    assert answer.json["files"][-1].endswith("the-cast-as-it-was-read.png")
    assert answer.json["doubts"] == [
        "Nobody has the upset numbers 12 and 13 in any category.",
        "Nobody has the defuse number 4 in any category.",
    ]


CELLS = st.sampled_from(["", "Name", "Ada", "Game", "1", "2nd", "1:07", "0:58:00", "1.234", "DNF", "Total", "*", "²"])
VALUES = st.recursive(
    CELLS | st.text(max_size=6) | st.none() | st.booleans() | st.integers() | st.floats(),
    lambda inner: st.lists(inner, max_size=4) | st.dictionaries(CELLS | st.integers(), inner, max_size=4),
    max_leaves=12,
)
SHEETS = st.lists(st.lists(CELLS, max_size=4), max_size=5)
COLUMNS = st.lists(CELLS | st.text("0123456789:.,-", max_size=7), min_size=1, max_size=4).map(
    lambda cells: [["Name", "Game"], *([f"Member {number}", cell] for number, cell in enumerate(cells))]
)
KINDS = st.sampled_from([None, {"Game": "high"}, {"Game": "time"}, ["Game"]])


@given(st.fixed_dictionaries({"cast": SHEETS | COLUMNS | VALUES, "categories": KINDS | VALUES}))
def test_any_cast_is_refused_or_reads_back_from_the_record_as_itself(given):
    try:
        setup = StrategoSetup.checked(with_roster(StrategoSetup, given | {"missing": "last"}))
    except SetupFaults:
        return
    again = StrategoSetup.checked(json.loads(json.dumps(setup.plain())))
    assert (again.plain(), again.doubts()) == (setup.plain(), setup.doubts())
