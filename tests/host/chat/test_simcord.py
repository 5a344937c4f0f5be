"""The bot against SimCord, an independent stand-in for Discord with its own permissions and history."""

import asyncio
from contextlib import contextmanager

import discord
import pytest
import simcord

from host.chat.bot import Bot
from host.chat.poster import Poster
from host.chat.routing import Routing
from host.console.piped import PipedConsole
from host.session.worker import SessionWorker
from host.settings import Settings
from matches.store.archive import Archive
from matches.store.match import Match
from rules.seats import View
from tests.host.chat.hosting import players_moves, prepare
from tests.support import session_for


@contextmanager
def opened(folder):
    with Archive(folder) as archive:
        yield session_for(Match(archive, "m"), Settings(chat="discord"))


async def work_until_idle(bot):
    while await bot.read() | await bot.post() | await bot.mark():
        pass


async def host(folder, game):
    # The match can be prepared only once the simulated server has given out its ids.
    bot = Bot(None, Routing("m", None, {}, {}, {}), PipedConsole(as_json=True), is_auto=True)
    async with simcord.run(bot) as env:
        guild = env.create_guild()
        players = {name: guild.add_member(env.create_user(name.lower())) for name in ("Ana", "Ben")}
        shut, open_to = discord.PermissionOverwrite(view_channel=False), discord.PermissionOverwrite(view_channel=True)
        room = guild.create_text_channel("room")
        own = {
            name: guild.create_text_channel(
                name.lower(), overwrites={guild.default_role: shut, member: open_to, bot.user: open_to}
            )
            for name, member in players.items()
        }
        places = {View.PUBLIC: room.id, View.DMO: own["Ana"].id, View.EC: own["Ben"].id}
        prepare(folder, game, places, [member.id for member in players.values()])
        with SessionWorker(opened(folder)) as worker:
            bot.worker, bot.poster = worker, Poster(bot, worker, True, bot.tell)
            bot.routing = await worker.do(lambda session: Routing.of(session.match))
            await env.settle()
            for name, move, line in players_moves(game):
                await work_until_idle(bot)
                if move is None:
                    await worker.do(lambda session, line=line: session.answer(line))
                else:
                    await players[name].send(own[name], move)
            await work_until_idle(bot)
            assert " wins" not in room.last_message.content
            await worker.do(lambda session: bot.poster.release(session.outbox))
            await work_until_idle(bot)
            return room.history(), own["Ana"].history()


@pytest.mark.parametrize("game", ["square-up", "line-control", "social-stratego", "playthings"])
def test_a_match_is_hosted_to_its_winner(tmp_path, monkeypatch, game):
    monkeypatch.delenv("DMHOST_DISCORD_API")
    room, anas = asyncio.run(host(tmp_path / "archive", game))
    assert " wins" in room[-1].content and room[-1].attachments
    assert not any("Sealed for" in message.content for message in room)
    assert any("Sealed for Ana" in message.content for message in anas) == (game != "square-up")
