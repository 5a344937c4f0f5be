"""`dmhost discord`: the questions that set up the bot."""

from __future__ import annotations

import asyncio
from collections.abc import Mapping

from host import archives, screen
from host.chat import directory, token
from host.chat.channels import Channels
from host.chat.client import INTENT_ADVICE
from host.chat.routing import Routing
from host.chat.setting_up import MAKING_THE_BOT
from host.console import wizard
from matches.season.people import People
from matches.store.archive import Archive
from matches.store.match import Match
from rules.events import Refusal
from rules.seats import SEATS, View

NONE = "none"


def walk_through(archive: Archive) -> str | None:
    """Ask the questions, and return the id of the match that was set up, if there was one."""
    secret, found = _working_bot()
    in_play = archive.summaries(*archive.filter(in_play=True), limit=20)
    if not in_play:
        screen.say(
            "The bot is ready. Start a match with `dmhost new`, then run this again to pick its channels.", "green"
        )
        return None
    match = archives.open_match(archive, in_play[0]["id"] if len(in_play) == 1 else wizard.ask_which_match(in_play))
    servers = list(found.servers)
    server = servers[0] if len(servers) == 1 else servers[int(_pick("Which server?", dict(enumerate(servers))) or 0)]
    _pick_channels(match, found.servers[server])
    _pick_people(match, secret)
    return match.id


def _working_bot() -> tuple[str, directory.Directory]:
    """Ask until there is a token that works, for a bot that is in a server."""
    secret = kept = token.find()
    if secret is None:
        screen.say("The bot is your own, and runs on this computer. Making it takes about five minutes, once.\n")
        screen.say("".join(f" {number}. {step}\n" for number, step in enumerate(MAKING_THE_BOT, 1)))
    while True:
        secret = secret or wizard.ask_secret("Paste the token")
        try:
            found = asyncio.run(directory.servers_and_channels(secret))
        except Refusal as refusal:
            if "token" in refusal.message:
                screen.say("Discord does not accept that token. Press Reset Token for a new one.", "red")
                secret = None
            else:
                screen.say(refusal.message, "red")
                has_advice = INTENT_ADVICE in refusal.message
                wizard.pause("Press Enter when that is done" if has_advice else "Press Enter to try again")
            continue
        if secret != kept:
            screen.say(f"The token is kept in {token.keep(secret)}.")
            kept = secret
        if found.servers:
            screen.say(
                f"The bot is {found.bot_name}. To invite it to another server: {found.invitation}\n",
                "green",
                wrap=False,
            )
            return secret, found
        screen.say(
            f"Open this link to invite the bot to your server. It asks for no more than it needs:\n{found.invitation}",
            wrap=False,
        )
        wizard.pause("Press Enter when that is done")


def _pick_channels(match: Match, known: Mapping[int, str]) -> None:
    channels, names = Channels(match.archive, match.id), match.timeline.details.names
    channels.carry_over()
    questions = {
        View.PUBLIC: "Which channel is the room, where both players see the game?",
        **{seat.view: f"Which channel is {names[seat]}'s own, hidden from {names[seat.other]}?" for seat in SEATS},
        View.SPECTATOR: "Which channel is the spectators', hidden from both players?",
    }
    taken: set[int] = set()
    for view, question in questions.items():
        before = channels.all()
        options = {key: label for key, label in known.items() if key not in taken}
        # A thread is given by its link, and is not in the list.
        if isinstance(current := before.get(view), int) and current not in known:
            options[current] = "as before"
        chosen = _pick(question, options, current, may_be_none=view is not View.PUBLIC)
        if chosen is None and isinstance(before.get(view), str):
            continue
        for other in (other for other, where in before.items() if where == chosen and other is not view):
            channels.set(other, None)
        channels.set(view, chosen)
        taken |= {chosen} if chosen else set()


def _pick_people(match: Match, secret: str) -> None:
    people, names = People(match.archive.folder, match.folder), match.timeline.details.names
    seen = asyncio.run(directory.people_in(secret, Routing.of(match).read_channels))
    for name in names:
        person = people.named(name)
        current = int(person.discord) if person.discord else None
        options = ({current: "as before"} if current else {}) | seen
        chosen = _pick(f"Who is {name} on Discord?", options, current, may_be_none=True) if options else None
        if chosen is None:
            screen.say(
                f"In Discord, switch on Settings, Advanced, Developer Mode. Then right-click {name}, Copy User ID."
            )
            people.keep(wizard.ask(f"{name}'s user id", person.with_discord))
        else:
            people.keep(person.with_discord(str(chosen)))
        seen.pop(chosen or 0, None)


def _pick(question: str, options: Mapping[int, str], default: object = None, may_be_none: bool = False) -> int | None:
    """Ask for one of the options by its label, and return its id. Equal labels are shown with their ids."""
    labels = list(options.values())
    by_label = {label if labels.count(label) == 1 else f"{label} {key}": key for key, label in options.items()}
    choices = [*by_label, NONE] if may_be_none else list(by_label)
    usual = next((label for label, key in by_label.items() if key == default), NONE if may_be_none else "")
    return by_label.get(wizard.choose(question, dict.fromkeys(choices, ""), usual))
