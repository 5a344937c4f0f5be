"""A game's rules and setup, worded for the terminal, for posts and for the manual."""

from __future__ import annotations

import textwrap
from collections.abc import Iterator, Mapping
from typing import Any

from host.posts.dialects import Block, Post
from matches.files import yaml_text
from matches.replay.timeline import Timeline
from rules import catalogue
from rules.chance import Chance
from rules.rulebook import COMMON, Page, Rule
from rules.script_id import as_typed
from rules.seats import View
from rules.setup import Setup, flag, nested_setup, public_part
from rules.wording import listed

SOURCES = {"published": "Published rule", "ruling": "Ruling", "stand-in": "Stand-in", "setup": "Set by the host"}


def default_pages(game_id: str) -> dict[str, Page]:
    """For a host: the default setup's rules, and those that only other setups bring in."""
    model = catalogue.game_class(game_id).setup_model()
    setup = public_part(model, model.checked({}).resolved(Chance("example")).plain())
    return catalogue.pages(game_id, setup, is_whole=True)


def pages_for_players(timeline: Timeline) -> dict[str, Page]:
    """The rules of this match and no others, with the common ones last."""
    in_force = timeline.pages(timeline.now)
    return in_force | {COMMON: catalogue.common_page(in_force.values())}


def rule_line(rule: Rule) -> str:
    return rule.text if rule.source == "published" else f"{SOURCES[rule.source]}: {rule.text}"


def page_post(page: Page) -> Post:
    about = page.summary + (f" Designed by {page.designer}." if page.designer else "")
    post = [Block(page.title, "heading"), *([Block(about.strip())] if about else [])]
    post += [Block(f"• {rule_line(rule)}") for rule in page.rules]
    return post + ([Block("How to write a move", "heading"), Block(page.notation, "code")] if page.notation else [])


def page_data(page: Page) -> dict[str, Any]:
    rules = [{"id": rule.id, "source": rule.source, "text": rule.text} for rule in page.rules]
    about = {"title": page.title, "summary": page.summary, "designer": page.designer}
    return about | {"rules": rules, "notation": page.notation}


def setup_template(game_id: str) -> str:
    head = f"# Setup for {catalogue.page(game_id).title}, with every key at its default.\n"
    head += f"# Use it with: dmhost new {as_typed(game_id)} --setup FILE\n"
    model = catalogue.game_class(game_id).setup_model()
    if prepared := list(model.prepared()):
        head += f"# Or start from a prepared one: dmhost setup {game_id} --from {prepared[0]} -o FILE\n"
        head += f"# They are {listed(prepared)}.\n"
    return head + "".join(_keys(model, model.checked({}).plain()))


def _keys(model: type[Setup], defaults: Mapping[str, Any]) -> Iterator[str]:
    for key, field in model.options().items():
        notes = [field.description or "", "Secret from the players." if flag(field, "secret") else ""]
        yield "\n" + "".join(f"# {line}\n" for line in textwrap.wrap(" ".join(notes), 100))
        if inner := nested_setup(field):
            yield f"{key}:" + textwrap.indent("".join(_keys(inner, defaults[key])) or "\n", "  ")
        else:
            yield f"{key}:\n" if defaults[key] is None else yaml_text.dump({key: defaults[key]})


def page_in_play(timeline: Timeline) -> Page:
    in_force, bout = timeline.pages(timeline.now), timeline.now.game.bout()
    return in_force.get(bout[0] if bout else "") or in_force[timeline.game_id]


def glossary_name(timeline: Timeline, wanted: str) -> str | None:
    """The card that has this name, or the only one whose name begins so."""
    glossary = timeline.now.game.observe(View.PUBLIC).glossary
    names = [name for name in glossary if name.casefold().startswith(wanted.casefold())]
    exact = [name for name in names if name.casefold() == wanted.casefold()]
    return (exact or names)[0] if exact or len(names) == 1 else None


def look_up(timeline: Timeline, wanted: str) -> list[str]:
    """The card of that name and the rules that hold that text. Those of the game in play come first."""
    name = glossary_name(timeline, wanted)
    cards = [f"{name}: {timeline.now.game.observe(View.PUBLIC).glossary[name].text}"] if name else []
    pages = [page_in_play(timeline), *pages_for_players(timeline).values()]
    lines = (rule_line(rule) for page in pages for rule in page.rules)
    return cards + list(dict.fromkeys(line for line in lines if wanted.casefold() in line.casefold()))
