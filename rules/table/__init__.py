"""The table: counters, piles and boards, with what each viewer sees of them, their picture and the host's commands.

It knows no game, setup or order of play. A game builds a `state.Table` from plain data:

    table = Table().with_value(Place("chips", DMO), 20).with_value(Place("hand", DMO), ["QS", "7H"], "owner")
    table = table.with_board("", TableBoard(Grid(7, 7), title="The field"), {Cell(0, 0): TablePiece(DMO, "King")})

and then has:

    visible = VisibleTable.of(table, view)                       what one viewer may know
    scene = picture.scene.table_scene(visible)                   its picture
    commands = reading.line.read_line(line, seat_named, table.layout)
    commands.canonical(commands)                                 the line as the record keeps it
    table, events = effects.line.carry_out_line(commands, table, chance)

`read_line` takes the commands that it is to know, so a game may leave some out or add its own.
"""
