"""A game's rules and setup, worded for the terminal, for posts and for the manual."""

from __future__ import annotations

import textwrap
from collections.abc import Iterator, Mapping
from typing import Any

from host.posts.dialects import Block, Post
from matches import yaml_text
from rules import catalogue
from rules.chance import Chance
from rules.rulebook import Page, Rule
from rules.setup import Setup, flag, nested_setup, public_part

SOURCES = {"published": "Published rule", "ruling": "Ruling", "stand-in": "Stand-in", "setup": "Set by the host"}


def default_pages(game_id: str) -> dict[str, Page]:
    model = catalogue.game_class(game_id).setup_model()
    return catalogue.pages(game_id, public_part(model, model.checked({}).resolved(Chance("example")).plain()))


def rule_line(rule: Rule) -> str:
    return rule.text if rule.source == "published" else f"{SOURCES[rule.source]}: {rule.text}"


def page_post(page: Page) -> Post:
    about = page.summary + (f" Designed by {page.designer}." if page.designer else "")
    post = [Block(page.title, "heading"), Block(about), *(Block(f"• {rule_line(rule)}") for rule in page.rules)]
    return post + ([Block("How to write a move", "heading"), Block(page.notation, "code")] if page.notation else [])


def page_data(page: Page) -> dict[str, Any]:
    rules = [{"id": rule.id, "source": rule.source, "text": rule.text} for rule in page.rules]
    about = {"title": page.title, "summary": page.summary, "designer": page.designer}
    return about | {"rules": rules, "notation": page.notation}


def setup_template(game_id: str) -> str:
    head = f"# Setup for {catalogue.page(game_id).title}, with every key at its default.\n"
    head += f"# Use it with: dmhost new {game_id} --setup FILE\n"
    model = catalogue.game_class(game_id).setup_model()
    return head + "".join(_keys(model, model.checked({}).plain()))


def _keys(model: type[Setup], defaults: Mapping[str, Any]) -> Iterator[str]:
    for key, field in model.options().items():
        notes = [field.description or "", "Secret from the players." if flag(field, "secret") else ""]
        yield "\n" + "".join(f"# {line}\n" for line in textwrap.wrap(" ".join(notes), 100))
        if inner := nested_setup(field):
            yield f"{key}:" + textwrap.indent("".join(_keys(inner, defaults[key])) or "\n", "  ")
        else:
            yield f"{key}:\n" if defaults[key] is None else yaml_text.dump({key: defaults[key]})
