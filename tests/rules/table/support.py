"""A table that no game has set up, and a host's line at it."""

from rules.chance import Chance
from rules.seats import Pair, Seat, View, named
from rules.table.commands import canonical
from rules.table.effects.line import carry_out_line
from rules.table.reading.line import read_line
from rules.table.reading.words import seat_by_value

NAMES = Pair("Ana", "Ben Lee")


def seat_named(word):
    return next((seat for seat in Seat if word.lower() in (seat.value, NAMES[seat].lower())), None)


def recorded(table, line):
    return canonical(read_line(line, seat_named, table.layout))


def after(table, line):
    """The table after a line, replayed from its canonical form, and what each viewer hears of it."""
    commands = read_line(recorded(table, line), seat_by_value, table.layout)
    table, events = carry_out_line(commands, table, Chance("example"))
    told = {view: " ".join(named(event.text, NAMES) for event in events if view.hears(event.to)) for view in View}
    return table, told
