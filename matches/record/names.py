"""What a match and a player may be called, and what typed text may hold."""

import re
import unicodedata

from rules.events import Refusal
from rules.seats import PLACEHOLDER, Pair, View

LONGEST_NAME = 40
LONGEST_DETAIL = 200
LONGEST_LINE = 4000

_ID = re.compile(r"[a-z0-9][a-z0-9_-]{0,63}")
_WINDOWS_DEVICE = re.compile(r"con|prn|aux|nul|(com|lpt)[0-9]")
_APOSTROPHES = str.maketrans(dict.fromkeys("‘’ʼʻ´′", "'"))
_INVISIBLE = "\ufe0e\ufe0f\u034f\u115f\u1160\u3164\u2800"
_BREAK = re.compile("\r\n|[\r\u2028\u2029]")
_SURROGATE_PAIR = re.compile("[\ud800-\udbff][\udc00-\udfff]")
_CONTROL = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")


def cleaned(text: str) -> str:
    """Typed text made safe to keep: control characters become spaces, and ‹dmo› or ‹ec› becomes <dmo> or <ec>."""
    text = _CONTROL.sub(" ", _BREAK.sub("\n", with_whole_emoji(text))).replace("\ufeff", "")
    return PLACEHOLDER.sub(r"<\1>", text)


def with_whole_emoji(text: str) -> str:
    """Join each surrogate pair, which is how Windows hands over an emoji, into one character."""
    return _SURROGATE_PAIR.sub(lambda found: found[0].encode("utf-16", "surrogatepass").decode("utf-16"), text)


def one_line(text: str) -> str:
    return " ".join(cleaned(text).split())


def name_key(name: str) -> str:
    """A name to compare, ignoring case, invisible characters, and how accents and apostrophes are typed."""
    if name.isascii():
        return name.lower()
    seen = "".join(letter for letter in name if unicodedata.category(letter) != "Cf" and letter not in _INVISIBLE)
    return " ".join(unicodedata.normalize("NFC", (seen or name).translate(_APOSTROPHES).casefold()).split())


def is_id(text: str) -> bool:
    return bool(_ID.fullmatch(text)) and not _WINDOWS_DEVICE.fullmatch(text)


def is_device_name(stem: str) -> bool:
    """Whether Windows would take a file of that name for a device."""
    return bool(_WINDOWS_DEVICE.fullmatch(stem.strip().lower()))


def checked_id(text: str) -> str:
    if is_id(text):
        return text
    if _ID.fullmatch(text):
        raise Refusal("usage", f"“{text}” cannot be a match's id, since Windows keeps that name for a device.")
    rule = "use 1 to 64 small letters, digits, - and _, and begin with a letter or digit"
    raise Refusal("usage", f"“{one_line(text)[:70]}” cannot be a match's id: {rule}.")


def is_storable(name: str) -> bool:
    """Whether a record may hold this name. Never make this stricter, or an old record would stop opening."""
    is_plain = name == one_line(name) and ":" not in name and not name.startswith("/")
    return is_plain and 1 <= len(name) <= LONGEST_NAME and name.casefold() not in tuple(View)


def checked_name(name: str) -> str:
    name = one_line(name)
    if not 1 <= len(name) <= LONGEST_NAME:
        raise Refusal("usage", f"A player's name has 1 to {LONGEST_NAME} characters, not {len(name)}.")
    if ":" in name or name.startswith("/"):
        raise Refusal("usage", f"“{name}” cannot be a name: a name has no “:”, and does not begin with “/”.")
    if name_key(name) in tuple(View):
        raise Refusal("usage", f"“{name}” cannot be a name, since it is the name of a seat or a view.")
    return name


def checked_names(names: Pair[str]) -> Pair[str]:
    names = Pair(*map(checked_name, names))
    if name_key(names.dmo) == name_key(names.ec):
        raise Refusal("usage", f"The two players need different names, but both are “{names.dmo}”.")
    return names


def checked_detail(what: str, text: str) -> str:
    """A season, a title or a seed on one line, or a Refusal if it is too long."""
    if len(text := one_line(text)) > LONGEST_DETAIL:
        raise Refusal("usage", f"A {what} has at most {LONGEST_DETAIL} characters, not {len(text)}.")
    return text
