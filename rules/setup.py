"""A game's setup: one typed model, from which come its validation, its template and its secrets."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterable, Iterator, Mapping
from difflib import get_close_matches
from functools import cache
from typing import Any, ClassVar, Literal, NoReturn, Self, get_args, get_origin

from pydantic import (
    BaseModel,
    ConfigDict,
    Field,
    ValidationError,
    ValidationInfo,
    create_model,
    field_serializer,
    field_validator,
    model_validator,
)
from pydantic.fields import FieldInfo

from rules import timing
from rules.chance import Chance
from rules.editors import BoardEditor, ListEditor
from rules.events import Refusal
from rules.rosters.roster import RosterKeys
from rules.rulebook import shown
from rules.seats import Seat
from rules.wording import duration, listed

FileKind = Literal["yaml", "table"]
Tie = Literal["host", "dmo", "ec"]
TURN_SECONDS = "turn_seconds"
_NEW_LIMIT = "From now on, each turn has {} seconds."


def option(
    default: Any,
    doc: str,
    *,
    secret: bool = False,
    file: FileKind | None = None,
    announce: str = "",
    draws: bool = False,
    marks: Mapping[str, str] | None = None,
    is_long: bool = False,
    editor: ListEditor | BoardEditor | None = None,
    **limits: Any,
) -> Any:
    """A setup key.

    With `file`, the host may give a path, and the model is handed the file's contents instead. With `announce`, a
    change in mid-match is no correction: the players get that sentence, with the new value in place of `{}`. A key that
    `draws` fixes what would otherwise be drawn during play, so a match that is rebuilt from a chat log needs it.
    `marks` makes it a map that can be painted at the desk: each mark, with what it means. Two marks as one alternate.
    A text that `is_long` gets several lines there, and an `editor` lets a list or a board be clicked together.
    """
    flags: dict[str, Any] = {"secret": secret, "file": file, "announce": announce, "draws": draws, "marks": marks}
    flags |= {"is_long": is_long, "editor": editor}
    return Field(default, description=doc, json_schema_extra=flags, **limits)


def time_option(default: timing.TurnSeconds, doc: str, announce: str = _NEW_LIMIT) -> Any:
    """The key `turn_seconds`."""
    return option(default, f"{doc} Such as 90, 2m, 4h or none.", announce=announce)


class SetupFaults(Refusal):
    def __init__(self, faults: list[str]) -> None:
        super().__init__("usage", "\n".join(faults))
        self.faults = faults


class Setup(BaseModel):
    # Building a validator is slow, and most commands need only one game's.
    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True, coerce_numbers_to_str=True)

    added_keys: ClassVar[tuple[str, ...]] = ()
    """Keys that an older record lacks. Each one's default is how that match was played."""
    roster_keys: ClassVar[RosterKeys | None] = None
    """For a setup that takes a spreadsheet of people and their results."""

    def resolved(self, chance: Chance) -> Self:
        """The same setup with every seeded or shipped default filled in. A resolved setup resolves to itself."""
        return self

    def doubts(self) -> list[str]:
        """What is allowed, but may not be what the host meant."""
        return []

    def name_clashes(self, console_commands: Collection[str]) -> list[str]:
        """A fault for each command of the setup's own whose name is taken.

        Only a new or changed setup is asked, so that a later command never stops an old record from opening.
        """
        return []

    @classmethod
    def still_ours(cls, key: str, value: Any) -> list[str]:
        """The parts of a stand-in that remain in the plain value that the host gave for this key."""
        return []

    @classmethod
    def page_facts(cls, public: Mapping[str, Any]) -> Mapping[str, Any]:
        """What follows from the public part of a plain setup, for the rule page to test or quote beside its keys."""
        return {}

    @classmethod
    def public_value(cls, key: str, value: Any) -> Any:
        """The plain value of a key that is only partly secret, without that part."""
        return value

    @classmethod
    def secret_keys(cls) -> set[str]:
        return {key for key, field in cls.options().items() if flag(field, "secret")}

    @classmethod
    def prepared(cls) -> Mapping[str, str]:
        """Setups to start from, by name, as the text of their files."""
        return {}

    def scaled(self, seconds: int | None) -> int | None:
        """One of the game's own times, under the host's limit. A game with its own `turn_seconds` applies it itself."""
        return seconds

    def with_turn_seconds(self, seconds: int | None) -> Self:
        return self.checked(self.plain() | {TURN_SECONDS: seconds or "none"})

    @field_validator(TURN_SECONDS, "bank_seconds", mode="before", check_fields=False)
    @classmethod
    def _as_people_type_a_time(cls, value: Any, info: ValidationInfo) -> Any:
        field = cls.model_fields[info.field_name or ""]
        return _typed_time(value, field) if int in (field.annotation, *get_args(field.annotation)) else value

    @field_serializer(TURN_SECONDS, check_fields=False)
    def _spell_out_no_clock(self, seconds: Any) -> Any:
        # An empty key would be read back as the default.
        return "none" if seconds is None and type(self).model_fields[TURN_SECONDS].default is not None else seconds

    def plain(self) -> dict[str, Any]:
        return self.model_dump(mode="json", by_alias=True)

    @classmethod
    def checked(cls, given: Mapping[str, Any]) -> Self:
        try:
            return cls.model_validate(given)
        except ValidationError as error:
            raise SetupFaults(list(dict.fromkeys(cls._fault(e) for e in error.errors()))) from None

    @classmethod
    def options(cls) -> dict[str, FieldInfo]:
        return {field.alias or name: field for name, field in cls.model_fields.items()}

    @classmethod
    def key_for(cls, typed: object) -> str:
        """The key that the host meant, whatever its case and separators."""
        squashed = re.sub(r"[-_\s]", "", str(typed).lower())
        return next((key for key in cls.options() if re.sub("[-_]", "", key) == squashed), str(typed))

    @classmethod
    def all_options(cls) -> Iterator[tuple[str, FieldInfo]]:
        """Every key, with those of nested setups as `outer.inner`."""
        for key, field in cls.options().items():
            if inner := nested_setup(field):
                yield from ((f"{key}.{name}", found) for name, found in inner.all_options())
            else:
                yield key, field

    @model_validator(mode="before")
    @classmethod
    def _as_people_type_it(cls, given: Any) -> Any:
        if not isinstance(given, Mapping):
            return given
        options, tidied = cls.options(), {}
        for typed, value in given.items():
            key = cls.key_for(typed)
            if key in tidied:
                raise ValueError(f"{key} is given twice")
            if key in options and isinstance(value, str) and _is_choice(options[key].annotation):
                value = value.strip().strip("“”‘’").lower()
            if key in options and options[key].annotation is int and isinstance(value, bool):
                value = str(value)
            # A key with nothing after it keeps its default.
            if value is not None or key not in options:
                tidied[key] = value
        return tidied

    @classmethod
    def _fault(cls, error: Mapping[str, Any]) -> str:
        path = [str(part + 1) if isinstance(part, int) else part for part in error["loc"]]
        key = ".".join(path)
        if error["type"] == "extra_forbidden":
            known = [name for name, _ in cls.all_options() if name.split(".")[:-1] == path[:-1]]
            known += [name for name in cls.options() if len(path) == 1 and name not in known]
            close = get_close_matches(key, known, 1)
            hint = f" Did you mean {close[0]}?" if close else f" The keys are {listed(known)}." if known else ""
            return f"{key}: there is no such key.{hint}"
        if error["type"] == "value_error":
            fault = str(error["ctx"]["error"])
            names_its_key = not key and fault.partition(":")[0].partition(".")[0] in cls.options()
            return f"{fault}." if names_its_key else f"{key or 'setup'}: {fault}."
        given = error["input"]
        shown = f", not {str(given)[:40]}" if isinstance(given, str | int | float) else ""
        return f"{key or 'setup'}: {error['msg'].replace('Input should', 'it must')}{shown}."


class ScaledSetup(Setup):
    """The setup of a game that is written with its published times, which `turn_seconds` then scales."""

    usual_seconds: ClassVar[int | None] = None
    turn_seconds: timing.TurnSeconds = timing.OWN

    def scaled(self, seconds: int | None) -> int | None:
        return timing.scaled(seconds, self.usual_seconds, self.turn_seconds)


@cache
def with_time_option(model: type[Setup], usual_seconds: int | None) -> type[Setup]:
    """The model itself if it has the key `turn_seconds`, and otherwise one that adds it."""
    if TURN_SECONDS in model.model_fields:
        return model
    if usual_seconds:
        key = time_option(usual_seconds, "The time for an ordinary turn. The other steps change in proportion.")
    else:
        key = time_option(timing.OWN, "The time for every step; own keeps the game's own times.")
    bases: Any = (ScaledSetup,) if model is Setup else (ScaledSetup, model)
    timed: type[ScaledSetup] = create_model(model.__name__, __base__=bases, turn_seconds=(timing.TurnSeconds, key))
    timed.usual_seconds = usual_seconds
    return timed


def with_inherited_limit(setup: Mapping[str, Any], series_limit: Any) -> dict[str, Any]:
    """The plain setup of a game in a series. Its `turn_seconds` is its own, or else the series', or else left out."""
    limit = setup.get(TURN_SECONDS, timing.OWN)
    limit = series_limit if limit == timing.OWN else limit
    others = {key: value for key, value in setup.items() if key != TURN_SECONDS}
    return others if limit == timing.OWN else others | {TURN_SECONDS: limit or "none"}


def with_added_keys(model: type[Setup], setup: Mapping[str, Any]) -> dict[str, Any]:
    """A plain setup with the defaults of the keys that an older record lacks, and with None for no clock."""
    options = model.options()
    whole = {key: options[key].default for key in (*model.added_keys, TURN_SECONDS) if key in options} | dict(setup)
    return whole | {TURN_SECONDS: None} if whole.get(TURN_SECONDS) == "none" else whole


def announcement(field: FieldInfo, value: Any) -> str:
    """What the players are told when this key changes in mid-match, if that is no correction."""
    sentence: str = flag(field, "announce") or ""
    if "{} seconds" in sentence:
        is_limit = isinstance(value, int)
        if value == timing.OWN:
            return "From now on, each step has the game's own time."
        return sentence.replace("{} seconds", duration(value)) if is_limit else "From now on, there is no clock."
    return "" if value is None else sentence.format(shown(value))


def refuse_each(faults: Iterable[str]) -> NoReturn:
    """For a validator that has found several faults, so that the host gets one to a line."""
    errors: list[Any] = [{"type": "value_error", "input": None, "ctx": {"error": fault}} for fault in faults]
    raise ValidationError.from_exception_data("setup", errors)


def given_keys(setup: Setup) -> list[str]:
    """The keys that the host changed from their defaults, with those of nested setups as `outer.inner`."""
    keys: list[str] = []
    for name, field in type(setup).model_fields.items():
        key, value = field.alias or name, getattr(setup, name)
        if isinstance(value, Setup):
            keys += [f"{key}.{inner}" for inner in given_keys(value)]
        elif name in setup.model_fields_set and value != getattr(type(setup).checked({}), name):
            keys.append(key)
    return keys


def public_part(model: type[Setup], setup: Mapping[str, Any]) -> dict[str, Any]:
    """A plain setup without its secret keys."""
    return {
        key: public_part(inner, setup[key]) if (inner := nested_setup(field)) else model.public_value(key, setup[key])
        for key, field in model.options().items()
        if key in setup and not flag(field, "secret")
    }


def nested_setup(field: FieldInfo) -> type[Setup] | None:
    kind = field.annotation
    return kind if isinstance(kind, type) and get_origin(kind) is None and issubclass(kind, Setup) else None


def flag(field: FieldInfo, name: Literal["secret", "file", "announce", "draws", "marks", "is_long", "editor"]) -> Any:
    return field.json_schema_extra.get(name) if isinstance(field.json_schema_extra, dict) else None


def _typed_time(value: Any, field: FieldInfo) -> timing.TurnSeconds:
    text = str(value).strip().lower()
    if value is False or timing.means_no_clock(text):
        return None
    if text == timing.OWN and Literal["own"] in get_args(field.annotation):
        return timing.OWN
    seconds = timing.seconds_in(text)
    if seconds is None:
        raise ValueError(f"“{str(value)[:40]}” is not a time. Write {timing.EXAMPLES}, or none")
    # A key that has bounds of its own is checked by those.
    if not field.metadata and not 1 <= seconds <= timing.LONGEST_TURN:
        raise ValueError(f"it must be from 1 second to {duration(timing.LONGEST_TURN)}, or none")
    return seconds


def _is_choice(kind: Any) -> bool:
    return kind in (Seat, bool) or get_origin(kind) is Literal or any(_is_choice(part) for part in get_args(kind))
