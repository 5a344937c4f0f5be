"""The code that gives a script its names, before its own first line runs."""

from collections.abc import Collection

NAMES = {
    "people": ("dmo", "ec", "players", "table", "higher", "turns", "listed"),
    "showing": ("show", "say", "tell", "note", "stage", "post_board", "picture"),
    "asking": ("ask", "ask_both", "race", "ask_host", "win", "clock", "several", "TEXT"),
    "boards": ("Board", "HexBoard", "Piece"),
    "cards": ("shuffled", "pick", "roll", "CARDS", "poker"),
    "declaring": ("setting", "example"),
}
"""The language's names, by the module that has them."""
REFUSED_NAMES = ("eval", "exec", "id", "hash")
OURS = "_dmhost"
"""How the names begin that dmhost writes into a script. The script's own text may have none of them."""
PAUSE = f"{OURS}_pause"
PACKAGE = "rules.scripts.language"


def prelude_for(names_used: Collection[str]) -> str:
    """All the code is part of every dump, so a module is left out if the script uses none of its names."""
    modules = {module: names for module, names in NAMES.items() if any(name in names_used for name in names)}
    return "\n".join(
        [
            *(f"from {PACKAGE}.{module} import {', '.join(names)}" for module, names in modules.items()),
            f"from {PACKAGE}.run import RUN as {OURS}, at_line as {OURS}_at, mark_line as {OURS}_mark",
            f"from {PACKAGE}.run import is_function as callable",
            f"from {PACKAGE}.stand_ins import next_of as next, print_as_note as print, set_attribute as setattr",
            *(f"from {PACKAGE}.stand_ins import refused as {name}" for name in REFUSED_NAMES),
            f"{OURS}.pause = {PAUSE}",
        ]
    )
