"""Game scripts: a game as one file of sandboxed Python.

    source     reads a script's text without running it, and marks its lines
    language/  the names that a script sees; they run in the sandbox
    worker     runs the sandbox, and can take a script back to any point at which it paused
    pauses     those points as immutable values, with the table and the question at each
    game       a pause as a `Game`, for the rest of the product

`catalogue.game_class(ScriptId(name, text))` gives a script's game, which is then played like any other.
"""
