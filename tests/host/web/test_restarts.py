"""What lasts when the desk is closed and opened again, and how secret it stays."""

import json
import socket
import stat
import sys
from concurrent.futures import ThreadPoolExecutor

from playwright.sync_api import expect

from tests.host.chat.fake_discord import ANA, ANAS, BEN, BENS, ROOM, TOKEN, FakeDiscord
from tests.host.chat.hosting import prepare
from tests.host.web.desks import RunningDesk, first_word_from


def test_the_bot_is_set_up_here_and_its_inbox_a_draft_and_the_address_outlast_a_restart(tmp_path, open_tab):
    folder = tmp_path / "archive"
    prepare(folder, "square-up", places={}, users=("", ""))
    with FakeDiscord() as discord:
        without_token = {"DMHOST_DISCORD_API": discord.environment["DMHOST_DISCORD_API"]}
        with RunningDesk(folder, environment=without_token) as desk:
            tab = open_tab(f"{desk.url}#match/m", width=480)
            tab.menu("Discord")
            expect(tab.page.locator(".steps")).to_contain_text("Message Content Intent")
            tab.look("discord-new")
            for token, said in (("wrong", "does not accept the bot's token"), (TOKEN, "The bot is dmhost")):
                tab.fill({"The bot's token": token})
                tab.press("Enter")
                expect(tab.page.locator("main")).to_contain_text(said)
            for label, channel in {"The room": ROOM, "Ana's own": ANAS, "Ben's own": BENS}.items():
                with tab.page.expect_response("**/discord/people"):
                    tab.field(label).select_option(str(channel))
            tab.fill({"Ana's Discord id": str(ANA)})
            tab.button("Check everything").click()
            expect(tab.page.get_by_role("status")).to_contain_text("Ben has no Discord id.Nothing can")
            tab.fill({"Ben's Discord id": str(BEN)})
            tab.look("discord")
            tab.button("Start the bot").click()
            tab.button("post what waits").click()
            discord.until(lambda: discord.posts(ROOM))
            discord.say(ANA, ROOM, "first")
            expect(tab.page.locator(".inbox")).to_contain_text("Ana, in the room")
            tab.page.reload()
            expect(tab.reading).to_contain_text("Reads as")
            with tab.page.expect_response("**/draft"):
                tab.paste("half a mess")
            stream = first_word_from(desk, f"{desk.path}match/m/watch")["stream"]
        expect(tab.page.get_by_role("alert")).to_contain_text("not answering")

        with RunningDesk(folder, "m", "--discord", environment=without_token) as again:
            assert again.url == desk.url and again.request(stream).status == 200
            expect(tab.page.get_by_role("alert")).to_be_hidden()
            fresh = open_tab(f"{again.url}#match/m")
            expect(fresh.box).to_have_value("half a mess")
            expect(fresh.page.locator(".inbox")).to_contain_text("Ana, in the room")
            tab.press("Escape")
            tab.press("Control+y")
            assert "Ana chooses" in discord.until(lambda: discord.posts(ROOM)[1:])[0]["content"]
    secrets = [desk.path.strip("/").encode(), TOKEN.encode(), b"half a mess"]
    assert not [path for path in folder.rglob("*") if path.is_file() and any(s in path.read_bytes() for s in secrets)]


def first_request_to(listening):
    listening.settimeout(30)
    with listening.accept()[0] as connection:
        return connection.recv(4096)


def test_the_address_is_kept_for_its_owner_alone_and_changes_if_it_may_have_leaked(tmp_path, new_session):
    folder = new_session("squava").match.archive.folder
    with RunningDesk(folder) as first:
        with RunningDesk(folder) as second:
            assert second.url == first.url and second.process.wait(30) == 0
        [kept] = tmp_path.glob("home/**/address.json")
        assert sys.platform == "win32" or stat.S_IMODE(kept.stat().st_mode) == 0o600
        stream = first_word_from(first, f"{first.path}match/m/watch")["stream"]
        path = first.ask("address", {})["path"]
        assert [first.request(each).status for each in (first.path, stream, path)] == [403, 403, 200]

    # Another program has taken the port, and an old tab may have told it the token.
    with socket.create_server(("127.0.0.1", first.port)) as other, ThreadPoolExecutor(1) as thread:
        heard = thread.submit(first_request_to, other)
        with RunningDesk(folder) as moved:
            assert b"GET" in heard.result() and path.encode() not in heard.result()
            assert moved.port != first.port and moved.request(path).status == 403
            assert json.loads(kept.read_text(encoding="utf-8")) == {"token": moved.path.strip("/"), "port": moved.port}
