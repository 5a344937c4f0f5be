"""Wording a post for a chat platform: markup, escaping, and splitting into messages that fit."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Sequence
from typing import Literal, NamedTuple

from rules.events import Refusal
from rules.wording import listed

_ZERO_WIDTH_SPACE = "\u200b"
"""It breaks up a mention, a tag or an emoji code without showing."""
_NUMBER_ROOM = len("(99/99)\n")


class Block(NamedTuple):
    """A paragraph of a post."""

    text: str
    kind: Literal["text", "heading", "code"] = "text"


Post = Sequence[Block]

_STARTS_LINK_OR_MENTION = re.compile(r"[@<](?=\S)|\[(?=[/*]?[^\W\d]|\*\])|\](?=\()|:(?=[\w+-]+:)|\|(?=\|)")
_EMPHASIS_MARK = re.compile(r"[*~`]|(?<![^\W_])_|_(?![^\W_])")
_LOOKALIKES = {"*": "∗", "~": "∼", "`": "ˋ", "_": "ˍ"}
_OPENS_BLOCK = re.compile(r"^(?=[ \t]*(?:>|#{1,3} |-# ))", re.MULTILINE)
_DISCORD_MARKS = re.compile(
    r"(?P<address>\bhttps?://[^\s<>`|*\[\]]*[^\s<>`|*\[\]_~.,:;\"')])"
    r"|[\\*_~`|\[\]<]|:(?=[\w+-]+:)|^[ \t]*(?:[>#-]|\d+\.(?= ))",
    re.MULTILINE,
)


def _without_links(text: str) -> str:
    return _STARTS_LINK_OR_MENTION.sub(rf"\g<0>{_ZERO_WIDTH_SPACE}", text)


def _without_markup(text: str) -> str:
    """Escape text for a platform that has no escapes: a mark that could begin emphasis becomes its lookalike."""
    return _OPENS_BLOCK.sub(
        _ZERO_WIDTH_SPACE, _EMPHASIS_MARK.sub(lambda mark: _LOOKALIKES[mark[0]], _without_links(text))
    )


def _for_discord(text: str) -> str:
    """Escape Discord's markup with backslashes, except inside a web address, where one would break the link."""

    def escaped(found: re.Match[str]) -> str:
        return found[0] if found["address"] else f"{found[0][:-1]}\\{found[0][-1]}"

    return re.sub(r"(?<![\w/])@|@(?=everyone|here|[!&]?\d)", f"@{_ZERO_WIDTH_SPACE}", _DISCORD_MARKS.sub(escaped, text))


def length(text: str) -> int:
    """A text's length as the strictest platform counts it, with an emoji as two."""
    return len(text.encode("utf-16-le")) // 2


class Dialect(NamedTuple):
    limit: int
    escaped: Callable[[str], str] = _without_markup
    heading: str = "{}"
    code: str = "```\n{}\n```"

    def whole(self, post: Post) -> str:
        return "\n\n".join(map(self._marked_up, post))

    def as_read(self, message: str) -> str:
        """A message's words as the platform shows them. Only its first line can be a heading."""
        before, after = self.heading.split("{}")
        first, line_end, rest = message.partition("\n")
        if first.startswith(before) and first.endswith(after):
            message = first.removeprefix(before).removesuffix(after) + line_end + rest
        if self.escaped is _for_discord:
            message = re.sub(r"\\(.)", r"\1", message)
        return message.replace(_ZERO_WIDTH_SPACE, "")

    def messages(self, post: Post) -> list[str]:
        """The post in as few messages as fit, split between paragraphs, and numbered if there are several."""
        if length(whole := self.whole(post)) <= self.limit:
            return [whole]
        messages: list[str] = []
        for paragraph in (self._marked_up(part) for block in post for part in self._split_to_fit(block)):
            if messages and self._fits(f"{messages[-1]}\n\n{paragraph}"):
                messages[-1] += f"\n\n{paragraph}"
            else:
                messages.append(paragraph)
        return [f"({number}/{len(messages)})\n{text}" for number, text in enumerate(messages, 1)]

    def _marked_up(self, block: Block) -> str:
        if block.kind == "code":
            inside = block.text.replace("`", _LOOKALIKES["`"]).replace("@", f"@{_ZERO_WIDTH_SPACE}")
            return self.code.format(re.sub(r"\[(?=/code)", f"[{_ZERO_WIDTH_SPACE}", inside, flags=re.IGNORECASE))
        return (self.heading if block.kind == "heading" else "{}").format(self.escaped(block.text))

    def _fits(self, text: str) -> bool:
        return length(text) <= self.limit - _NUMBER_ROOM

    def _split_to_fit(self, block: Block) -> Iterator[Block]:
        """A paragraph that is too long by itself is halved: at a line, else at a sentence, else at a space."""
        if self._fits(self._marked_up(block)):
            yield block
            return
        text, middle = block.text, len(block.text) // 2
        halves = text[:middle], text[middle:]
        for mark in ("\n", r"(?<=\.) ", " "):
            if breaks := [found.start() for found in re.finditer(mark, text)]:
                at = min(breaks, key=lambda place: abs(place - middle))
                halves = text[:at], text[at + 1 :]
                break
        for half in halves:
            if half.strip():
                yield from self._split_to_fit(Block(half, block.kind))


DIALECTS = {
    "plain": Dialect(2000),
    "discord": Dialect(2000, _for_discord, "**{}**"),
    "slack": Dialect(4000, heading="*{}*"),
    "telegram": Dialect(4096),
    "bbcode": Dialect(60000, _without_links, "[b]{}[/b]", "[code]{}[/code]"),
}


def checked_dialect(name: str) -> str:
    if name.lower() not in DIALECTS:
        raise Refusal("usage", f"There is no chat dialect “{name[:40]}”. Choose {listed(DIALECTS, 'or')}.")
    return name.lower()
