"""The desk's requests that keep a season, where a browser would show nothing more."""

import base64

from host.chat.channels import Channels
from rules.seats import View
from tests.host.chat.fake_discord import ANAS, FakeDiscord
from tests.host.chat.hosting import prepare
from tests.host.web.desks import RunningDesk, first_word_from


def sheet(winner, **more):
    rows = f"game,dmo,ec,winner,date\nDice,Ana,Ben,{winner},2026-11-02\n"
    return {"file": {"name": "results.csv", "content": base64.b64encode(rows.encode()).decode()}, **more}


def test_a_doubtful_row_is_asked_about_and_a_saved_setup_is_not_replaced_unasked(desk, archive, new_session):
    desk.ask("results", sheet("Ana"))
    question = desk.ask("results", sheet("Ben"))["question"]
    assert [row["winner"] for row in archive.summaries()] == ["dmo"]
    assert "is corrected" in desk.ask("results", sheet("Ben", answers={question: True}))["lines"][0]
    assert [row["winner"] for row in archive.summaries()] == ["ec"]
    assert desk.ask("results", sheet("Cy"))["error"].startswith("Nothing was recorded from results.csv.")

    saves = [{"values": {"tiles": tiles}, "name": name} for tiles, name in (("8", "Small"), ("9", "small"))]
    assert [desk.ask("game/monorail/save", each)["is_saved"] for each in saves] == [True, False]
    assert desk.ask("game/monorail/starts", {"kind": "saved", "name": "Small"})["values"] == {"tiles": "8"}

    deck = [{"name": "Scout", "quantity": 5, "cost": 1, "worth": 1, "pattern": "m\n@\n"}]
    new_session("playthings", setup={"deck": deck, "stack": {"dmo": ["Scout"] * 5}})
    again = desk.ask("game/playthings/starts", {"kind": "match", "name": "m"})
    assert (again["contents"], again["values"]) == ({"deck": deck}, {})

    notes = desk.request("export", {"format": "yaml", "view": "spectator"}).getheader("X-Notes")
    assert "not a backup" in notes and "m is still in play" in notes and "--" not in notes


def test_a_webhook_is_never_shown_again_and_a_stopped_bot_leaves_the_host_pasting(tmp_path, archive):
    prepare(archive.folder, "square-up")
    with FakeDiscord() as discord, RunningDesk(archive.folder, environment=discord.environment) as desk:
        for runs in (True, False):
            assert desk.ask("match/m/discord/bot", {"runs": runs}) == {}
            assert first_word_from(desk, f"{desk.path}match/m/watch")["has_bot"] == runs
        assert desk.ask("match/m/line", {"text": "first", "seat": "dmo"})["entry"] == 1

        [warning] = desk.ask("match/m/discord/place", {"audience": "dmo", "where": discord.webhook(ANAS)})["warnings"]
        assert "until you confirm that Ben cannot see it" in warning
        assert Channels(archive, "m").unconfirmed() == [View.DMO]
        desk.ask("match/m/discord/place", {"audience": "dmo", "is_hidden": True})
        assert Channels(archive, "m").unconfirmed() == []
        assert b"h00k" not in desk.request("match/m/discord").content
