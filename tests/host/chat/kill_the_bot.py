"""Kill and disconnect the bot, and a host who posts by webhooks, at random moments.

python -m tests.host.chat.kill_the_bot 200
"""

import sys
import tempfile
import time
from collections import Counter
from pathlib import Path
from random import Random

from host.chat.channels import Channels
from host.outbox.outgoing import grouped, pack
from host.settings import Settings
from matches.store.archive import Archive
from matches.store.match import Match
from tests.host.chat.fake_discord import FakeDiscord
from tests.host.chat.hosting import PLACES, USERS, Host, entries, is_settled, players_moves, prepare, rows
from tests.support import session_for

FAULTS = ("kill", "kill", "kill in a post", "kill in a post", "drop", "refused resume", "lost answer")
WEBHOOK_FAULTS = ("kill", "kill in a post", "lost answer")


def troubled_match(folder, game, random, most, faults=FAULTS):
    """Play on until `most` faults have struck, and check the record and the channels. Answers with the faults."""
    prepare(folder, game)
    struck, sent = Counter(), []
    with FakeDiscord() as discord:
        # A nonce lasts only minutes, so exactly-once must hold without it.
        discord.remembers_nonces = False
        host = Host(discord, folder, "--auto")
        try:
            for name, move, _ in players_moves(game)[:-1]:
                discord.until(lambda: is_settled(folder, len(sent) + 1), 90)
                if move is None or struck.total() >= most:
                    break
                struck[fault := random.choice(faults)] += 1
                discord.allows_resume = fault != "refused resume"
                if fault in ("kill in a post", "lost answer"):
                    discord.faults.append("lost" if fault == "lost answer" else host.process.kill)
                if is_first := random.random() < 0.4:
                    _strike(fault, discord, host)
                sent.append(discord.say(*USERS[name], move)["id"])
                time.sleep(random.random() * 0.04)
                if not is_first:
                    _strike(fault, discord, host)
                if fault.startswith("kill"):
                    discord.until(lambda host=host: host.process.poll() is not None, 90)
                    host.close()
                    host = Host(discord, folder, "--auto")
            discord.until(lambda: is_settled(folder, len(sent) + 1), 90)
        finally:
            host.kill()
        assert [entry["message_id"] for entry in entries(folder)[1:]] == sent
        _require_each_post_once(folder, discord)
    return struck


def troubled_webhooks(folder, game, random, most):
    """The same for a host who pastes the moves, posts with /send, and looks in the channel when told to."""
    struck = Counter()
    with FakeDiscord() as discord:
        prepare(folder, game, {})
        with Archive(folder) as archive:
            for view, channel in PLACES.items():
                Channels(archive, "m").set(view, discord.webhook(channel), confirmed=str(channel))
        host = Host(discord, folder, with_bot=False)
        try:
            for name, move, _ in players_moves(game):
                if move is None or struck.total() >= most:
                    break
                assert host.enters(f"{name}: {move}")["ok"]
                struck[fault := random.choice(WEBHOOK_FAULTS)] += 1
                if fault != "kill":
                    discord.faults.append("lost" if fault == "lost answer" else host.process.kill)
                if fault != "lost answer":
                    host.types("/send")
                    time.sleep(random.random() * 0.04)
                    _strike(fault, discord, host)
                    discord.until(lambda host=host: host.process.poll() is not None, 90)
                    host.close()
                    host = Host(discord, folder, with_bot=False)
                while not (answer := host.enters("/send"))["ok"]:
                    assert "look in the channel" in answer["error"]["message"], answer
                    _skip_what_arrived(host)
        finally:
            host.kill()
        assert is_settled(folder, len(entries(folder)))
        _require_each_post_once(folder, discord, ("delivered", "skipped"))
    return struck


def _skip_what_arrived(host):
    with Archive(host.folder) as archive:
        outbox = session_for(Match(archive, "m"), Settings()).outbox
        listed = outbox.state.outbox()
        doubtful = [item for item in outbox.waiting() if outbox.is_claimed(item)]
        messages = [pack(outbox, items) for items in grouped(doubtful)]
    for message in messages:
        last = host.discord.posts(PLACES[message.audience])[-1:]
        files = [file["filename"] for post in last for file in post["attachments"]]
        has_text = any(post["content"].startswith(message.text) for post in last)
        if message.file_name in files if message.picture else has_text:
            for item in message.items:
                assert host.enters(f"/skip {listed.index(item) + 1}")["ok"]


def _require_each_post_once(folder, discord, fates=("delivered",)):
    for audience, channel in PLACES.items():
        items = rows(folder, f"SELECT kind, content, fate FROM outbox WHERE audience = '{audience}' ORDER BY id")
        texts = [content for kind, content, fate in items if kind == "text" and fate in fates]
        pictures = [content for kind, content, fate in items if kind == "picture" and fate in fates]
        posts = discord.posts(channel)
        said = [post["content"] for post in posts if post["content"]]
        assert len(said) == len(texts) and all(map(str.startswith, said, texts))
        assert sum(len(post["attachments"]) for post in posts) == len(pictures)


def _strike(fault, discord, host):
    if fault == "kill":
        host.process.kill()
    elif fault in ("drop", "refused resume"):
        discord.drop()


if __name__ == "__main__":
    wanted, total = int(sys.argv[1]), Counter()
    chance = Random(int(sys.argv[2]) if sys.argv[2:] else 1)
    while total.total() < wanted:
        with tempfile.TemporaryDirectory() as scratch:
            game = chance.choice(["squava", "line-control", "social-stratego", "playthings"])
            way, troubled = chance.choice([("bot", troubled_match), ("webhooks", troubled_webhooks)])
            struck = troubled(Path(scratch), game, chance, min(10, wanted - total.total()))
            total += {f"{way}: {fault}": times for fault, times in struck.items()}
        print(dict(total), flush=True)
    print("Each message was entered once, and each post shown once.")
