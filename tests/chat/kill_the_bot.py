"""Kill and disconnect the bot at random moments: python -m tests.chat.kill_the_bot 200"""

import sys
import tempfile
import time
from collections import Counter
from pathlib import Path
from random import Random

from tests.chat.fake_discord import ANAS, BENS, ROOM, FakeDiscord
from tests.chat.hosting import USERS, Host, entries, is_settled, players_moves, prepare, rows

FAULTS = ("kill", "kill", "kill in a post", "kill in a post", "drop", "refused resume", "lost answer")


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
        for audience, channel in (("public", ROOM), ("dmo", ANAS), ("ec", BENS)):
            delivered = f"SELECT content FROM outbox WHERE audience = '{audience}' AND fate = 'delivered' AND kind = "
            texts, pictures = (rows(folder, f"{delivered}'{kind}' ORDER BY id") for kind in ("text", "picture"))
            posts = discord.posts(channel)
            said = [post["content"] for post in posts if post["content"]]
            assert len(said) == len(texts) and all(
                one.startswith(text) for one, (text,) in zip(said, texts, strict=True)
            )
            assert sum(len(post["attachments"]) for post in posts) == len(pictures)
    return struck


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
            total += troubled_match(Path(scratch), game, chance, wanted - total.total())
        print(dict(total), flush=True)
    print("Each message was entered once, and each post shown once.")
