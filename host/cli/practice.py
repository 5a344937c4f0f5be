"""Commands that play in a scratch archive, and leave the real one alone."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from tempfile import mkdtemp
from typing import Annotated

from typer import Option

from host import archives, screen
from host.cli import consoles, new_match
from host.cli.options import ArchiveDir, AsJson, At, GameOrMatch, MaybeGame, NoImages, SetupFile, SetupPairs, switch
from host.posts import pictures
from host.session.answer import position_json
from host.session.session import Session
from host.settings import Settings
from host.setups import looks
from matches import examples
from matches.record.entries import opening_entry
from matches.store.archive import RECORD, Archive
from matches.store.match import Match, opening_fields
from rules import catalogue
from rules.events import Refusal
from rules.script_id import ScriptId
from rules.seats import View


def demo(
    game: MaybeGame = None,
    out: Annotated[
        Path | None, Option("-o", "--out", metavar="DIR", help="The scratch archive; else a new one.")
    ] = None,
    no_images: NoImages = False,
    as_json: AsJson = False,
) -> None:
    """Play an example match from its first line to the winner, and say where its pictures and record are."""
    from render.output.terminal import frame_text

    game = game or examples.headline()
    catalogue.game_class(game)
    example = _demo_of_a_script(game) if isinstance(game, ScriptId) else examples.example(game)
    if example is None:
        raise Refusal("usage", f"{game} comes with no example match. To play it: dmhost try {game}")
    with Archive(out or Path(mkdtemp(prefix="dmhost-demo-"))) as archive:
        match = Match(archive, archive.free_id("demo"))
        session = consoles.new_session(match, Settings(), not no_images)
        images = list(session.open(opening_fields(game, examples.PLAYERS, example.setup, example.seed)).images.values())
        for line in example.lines:
            answer = session.answer(line)
            # A script's random words may look like chat.
            answer = session.answer(answer.proposal) if answer.proposal else answer
            if answer.refusal:
                raise answer.refusal
            images += answer.images.values()
            screen.warn(*answer.warnings)
            if not as_json:
                screen.say(f"> {line}", "bold")
                told = answer.posts.get(View.PUBLIC, "").partition("\n\n")[0]
                screen.say("\n".join(f"  {sentence}" for sentence in told.splitlines() or ["(Nothing is public.)"]))
        session.outbox.state.clear_outbox_and_clock()
    if as_json:
        places = {"archive": archive.folder, "record": match.folder / RECORD, "pictures": match.folder / "public"}
        files = {key: str(path) for key, path in places.items()} | {"files": list(map(str, images))}
        screen.emit({"ok": True, **position_json(match.id, match.timeline, View.HOST), **files})
        return
    screen.say()
    screen.display(frame_text(pictures.bare_frame(match.timeline, match.timeline.now.position, View.PUBLIC)))
    screen.say(f"\nPictures ({len(images)}): {match.folder / 'public'}\nRecord: {match.folder / RECORD}", "bold")
    screen.say(f'Step through it: dmhost replay {match.id} --step --archive "{archive.folder}"')
    screen.say("Host a match of your own: dmhost desk, in your browser, or dmhost new, here.")


def _demo_of_a_script(script: ScriptId) -> examples.Example | None:
    from host.scripts.trials import demo_match

    return demo_match(script)


def try_(
    name: GameOrMatch,
    setup: SetupFile = None,
    pairs: SetupPairs = None,
    at: At = None,
    against_computer: Annotated[
        bool, switch("--against-computer", "Play the DMO, with only the DMO's view. The computer is the EC.")
    ] = False,
    no_images: NoImages = False,
    archive: ArchiveDir = None,
    as_json: AsJson = False,
) -> None:
    """Practise at the console, on a throwaway match or a copy of a real one. Pictures are stamped EXAMPLE."""
    entries = new_match.entries_to_try(name, archive, setup, pairs or (), at)
    first = opening_entry(entries) if isinstance(entries, list) else entries
    real = archives.archive_folder(archive)
    if against_computer:
        from host.console.practice import PracticeConsole
        from host.playtest.practice import Practice

        folder = None if no_images else Path(mkdtemp(prefix="dmhost-try-"))
        PracticeConsole(Practice(entries), as_json, folder, looks.look_in(real)).run()
        return
    settings = replace(Settings.load(real), mirror="")

    @contextmanager
    def scratch_session() -> Iterator[Session]:
        with Archive(Path(mkdtemp(prefix="dmhost-try-"))) as scratch:
            match = Match(scratch, "example")
            looks.copy_to_practice(real, real / name, match)
            session = consoles.new_session(match, settings, not no_images, pictures.EXAMPLE, first.get("chat", ""))
            if isinstance(entries, list):
                match.copy_in(entries)
            else:
                session.open(first)
            screen.warn(f"This is only practice, and changes no real match. Its files are in {match.folder}")
            if at is None and name != first["game"]:
                screen.warn("It has a fresh seed, and none of the setup's secrets. For an exact copy, add --at 0.")
            yield session

    consoles.serve(scratch_session(), as_json)
