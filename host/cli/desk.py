"""The command that opens the desk."""

import webbrowser
from contextlib import ExitStack
from threading import Thread
from typing import Annotated

from typer import Argument, BadParameter, Option

from host import archives, screen
from host.cli import consoles
from host.cli.hand_overs import match_to_play
from host.cli.options import ArchiveDir, AsJson, IsAuto, WithBot, switch


def desk(
    match: Annotated[str | None, Argument(metavar="MATCH", help="The match to open; else the list of them.")] = None,
    port: Annotated[int, Option(metavar="N", min=0, max=65535, help="The port; by default, any that is free.")] = 0,
    no_browser: Annotated[bool, switch("--no-browser", "Only print the address.")] = False,
    with_bot: WithBot = False,
    is_auto: IsAuto = False,
    archive: ArchiveDir = None,
    as_json: AsJson = False,
) -> None:
    """Open the desk: a page in your browser that does the whole job."""
    from host.web import server
    from host.web.desk import Desk

    if is_auto and not with_bot:
        raise BadParameter("--auto goes with --discord")
    folder = archives.archive_folder(archive)
    with archives.open_archive(folder, whole=True) as opened:
        match = match_to_play(opened, match, as_json) if match or with_bot else None
    bots_match = match if with_bot else None
    with ExitStack() as closing, server.listen(port) as listening:
        served = Desk(
            folder,
            lambda match_id: consoles.session_in(folder, match_id, True, "discord" if match_id == bots_match else None),
            consoles.start_match,
            closing,
        )
        if match:
            open_match = served.open(match)
        if bots_match:
            from host.chat.running import RunningBot

            closing.enter_context(RunningBot(open_match.worker, consoles.bot_token(), open_match, is_auto))
        address = server.address_of(served, listening, match)

        def announce() -> None:
            if as_json:
                screen.emit({"ok": True, "url": address})
            else:
                screen.say(f"The desk is open at {address}", "bold", wrap=False)
                screen.say("That address is for you alone. Leave this window open; Ctrl-C closes the desk.")
            if not no_browser:
                # With some browsers, this does not return until the browser is closed.
                Thread(target=webbrowser.open, args=[address], daemon=True).start()

        server.serve(served, listening, announce)
