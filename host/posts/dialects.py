"""Wording a post for a chat platform: markup, escaping, and splitting into messages that fit."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Sequence
from typing import Literal, NamedTuple

from rules.events import Refusal
from rules.wording import listed

_GAP = "\u200b"
"""A space of no width, which breaks up a mention, a tag or an emoji code without showing."""
_NUMBER_ROOM = len("(99/99)\n")


class Block(NamedTuple):
    """A paragraph of a post."""

    text: str
    kind: Literal["text", "heading", "code"] = "text"


Post = Sequence[Block]

_LINKS_UP = re.compile(r"[@<](?=\S)|\[(?=[/*]?[^\W\d]|\*\])|\](?=\()|:(?=[\w+-]+:)|\|(?=\|)")
_PAIRS_UP = re.compile(r"[*~`]|(?<![^\W_])_|_(?![^\W_])")
_LOOKALIKES = {"*": "∗", "~": "∼", "`": "ˋ", "_": "ˍ"}
_OPENS_BLOCK = re.compile(r"^(?=[ \t]*(?:>|#{1,3} |-# ))", re.MULTILINE)
_DISCORD_MARKS = re.compile(
    r"(?P<address>\bhttps?://[^\s<>`|*\[\]]*[^\s<>`|*\[\]_~.,:;\"')])"
    r"|[\\*_~`|\[\]<]|:(?=[\w+-]+:)|^[ \t]*(?:[>#-]|\d+\.(?= ))",
    re.MULTILINE,
)


def _unlinked(text: str) -> str:
    return _LINKS_UP.sub(rf"\g<0>{_GAP}", text)


def _inert(text: str) -> str:
    """For platforms with no way to escape a mark: one that could pair up gives way to its lookalike."""
    return _OPENS_BLOCK.sub(_GAP, _PAIRS_UP.sub(lambda mark: _LOOKALIKES[mark[0]], _unlinked(text)))


def _for_discord(text: str) -> str:
    """Discord shows a backslash inside an address, and so would break the link."""

    def escaped(found: re.Match[str]) -> str:
        return found[0] if found["address"] else f"{found[0][:-1]}\\{found[0][-1]}"

    return re.sub(r"(?<![\w/])@|@(?=everyone|here|[!&]?\d)", f"@{_GAP}", _DISCORD_MARKS.sub(escaped, text))


def length(text: str) -> int:
    """As the strictest platform counts, where an emoji is two."""
    return len(text.encode("utf-16-le")) // 2


class Dialect(NamedTuple):
    limit: int
    escaped: Callable[[str], str] = _inert
    heading: str = "{}"
    code: str = "```\n{}\n```"

    def whole(self, post: Post) -> str:
        return "\n\n".join(map(self._worded, post))

    def messages(self, post: Post) -> list[str]:
        """The post in as few messages as fit, split between paragraphs, and numbered if there are several."""
        if length(whole := self.whole(post)) <= self.limit:
            return [whole]
        messages: list[str] = []
        for paragraph in (self._worded(part) for block in post for part in self._fitted(block)):
            if messages and self._fits(f"{messages[-1]}\n\n{paragraph}"):
                messages[-1] += f"\n\n{paragraph}"
            else:
                messages.append(paragraph)
        return [f"({number}/{len(messages)})\n{text}" for number, text in enumerate(messages, 1)]

    def _worded(self, block: Block) -> str:
        if block.kind == "code":
            inside = block.text.replace("`", _LOOKALIKES["`"]).replace("@", f"@{_GAP}")
            return self.code.format(re.sub(r"\[(?=/code)", f"[{_GAP}", inside, flags=re.IGNORECASE))
        return (self.heading if block.kind == "heading" else "{}").format(self.escaped(block.text))

    def _fits(self, text: str) -> bool:
        return length(text) <= self.limit - _NUMBER_ROOM

    def _fitted(self, block: Block) -> Iterator[Block]:
        """A paragraph that is too long by itself is halved: at a line if it can be, else at a space."""
        if self._fits(self._worded(block)):
            yield block
            return
        text, middle = block.text, len(block.text) // 2
        breaks = ([found.start() for found in re.finditer(mark, text)] for mark in ("\n", r"(?<=\.) ", " "))
        at = next((min(found, key=lambda at: abs(at - middle)) for found in breaks if found), None)
        for half in (text[:middle], text[middle:]) if at is None else (text[:at], text[at + 1 :]):
            yield from self._fitted(Block(half, block.kind)) if half.strip() else ()


DIALECTS = {
    "plain": Dialect(2000),
    "discord": Dialect(2000, _for_discord, "**{}**"),
    "slack": Dialect(4000, heading="*{}*"),
    "telegram": Dialect(4096),
    "bbcode": Dialect(60000, _unlinked, "[b]{}[/b]", "[code]{}[/code]"),
}


def checked_dialect(name: str) -> str:
    if name.lower() not in DIALECTS:
        raise Refusal("usage", f"There is no chat dialect “{name[:40]}”. Choose {listed(DIALECTS, 'or')}.")
    return name.lower()
