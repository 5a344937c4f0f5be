"""The command that opens the desk."""

import webbrowser
from contextlib import ExitStack
from functools import partial
from threading import Thread
from typing import Annotated

from typer import Argument, BadParameter, Option

from host import archives, screen
from host.cli import consoles
from host.cli.hand_overs import match_to_play
from host.cli.options import ArchiveDir, AsJson, IsAuto, WithBot, switch


def desk(
    match: Annotated[str | None, Argument(metavar="MATCH", help="The match to open; else the list of them.")] = None,
    port: Annotated[int, Option(metavar="N", min=0, max=65535, help="The port; by default, the last one.")] = 0,
    no_browser: Annotated[bool, switch("--no-browser", "Only print the address.")] = False,
    with_bot: WithBot = False,
    is_auto: IsAuto = False,
    archive: ArchiveDir = None,
    as_json: AsJson = False,
) -> None:
    """Open the desk: a page in your browser that does the whole job."""
    from host.web import address
    from host.web.kept import Kept

    if is_auto and not with_bot:
        raise BadParameter("--auto goes with --discord")
    folder = archives.archive_folder(archive)
    with archives.open_archive(folder, whole=True) as opened:
        match = match_to_play(opened, match, as_json) if match or with_bot else None
    kept = Kept(folder)
    # The desk that is already open may have another match's bot, so one with a bot gets a port of its own.
    listening = address.listen(kept, port) or (address.any_port() if with_bot else None)
    url = address.address_of(kept.token, listening.getsockname()[1] if listening else kept.port or 0, match)

    def announce() -> None:
        if as_json:
            screen.emit({"ok": True, "url": url})
        else:
            screen.say(f"The desk is {'open' if listening else 'already open'} at {url}", "bold", wrap=False)
            screen.say("That address is for you alone.")
            if listening:
                screen.say("Leave this window open; Ctrl-C closes the desk.")
        if not no_browser:
            # With some browsers, this does not return until the browser is closed.
            Thread(target=webbrowser.open, args=[url], daemon=bool(listening)).start()

    if listening is None:
        announce()
        return
    from host.chat.desk_side import DiscordForDesk
    from host.web import server
    from host.web.desk import Desk

    with ExitStack() as closing, listening:
        session_in = partial(consoles.session_in, folder, draws=True, chat=None)
        open_session = partial(consoles.open_session, draws=False)
        served = Desk(folder, session_in, consoles.start_match, open_session, DiscordForDesk(), closing, kept)
        if match:
            served.open(match)
        if match and with_bot:
            served.start_bot(match, is_auto)
        server.serve(served, listening, announce)
