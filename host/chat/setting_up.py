"""Setting up the bot and a match's channels, for the terminal and the desk alike."""

from __future__ import annotations

from collections.abc import Callable

from host.chat import token
from host.chat.channels import Channels, Where, outsiders
from host.chat.routing import Routing
from host.outbox.outgoing import NotPosted
from matches.record.players import audience_name
from matches.store.match import Match
from rules.events import Refusal
from rules.seats import Pair, View, named
from rules.wording import listed

MAKING_THE_BOT = (
    f"Open {token.PORTAL} and press New Application. Give it the name that players will see.",
    "Open Bot. Under Privileged Gateway Intents, switch on Message Content Intent, and press Save Changes.",
    "On the same page, press Reset Token, and then Copy. The token is a password: give it to nobody else.",
)


def check(match: Match) -> list[str]:
    """Every fault that would stop the bot from hosting this match safely."""
    import asyncio

    from host.chat import directory, webhooks

    routing = Routing.with_seasons_channels(match)
    try:
        faults = asyncio.run(directory.faults_of(token.required(), routing))
    except Refusal as refusal:
        faults = [refusal.message, *routing.missing_settings(), *asyncio.run(webhooks.faults(routing))]
    return [named(fault, routing.names) for fault in faults]


def set_channel(
    channels: Channels, view: View, where: Where | None, names: Pair[str], confirm: Callable[[str], bool]
) -> list[str]:
    """Set one audience's channel, and return warnings. `confirm` is asked whether a webhook's channel is hidden."""
    import asyncio

    from host.chat import webhooks

    try:
        channel_id = asyncio.run(webhooks.require_apart(channels.with_another(view, where), view)) if where else None
    except NotPosted as fault:
        raise Refusal("usage", named(f"That cannot be used, as {fault}.", names)) from None
    warnings, is_hidden = [], False
    if isinstance(where, str) and channel_id is None:
        warnings.append(f"Could not learn which channel the webhook of {audience_name(view, names)} posts in.")
    if isinstance(where, str) and view is not View.PUBLIC:
        kept_out = listed(names[seat] for seat in outsiders(view))
        is_hidden = confirm(f"Secrets are posted there. Is that channel hidden from {kept_out}?")
        if not is_hidden:
            warnings.append(
                f"Unless the bot can check that channel, nothing is posted there until you confirm, with --hidden, "
                f"that {kept_out} cannot see it."
            )
    channels.set(view, where, confirmed=is_hidden and (channel_id or True))
    return warnings
