"""What a host could script instead. A turn is judged, logged durably and drawn. Run alone, it is one chess turn."""

import sqlite3
import sys
from pathlib import Path
from random import Random


def _log(folder):
    db = sqlite3.connect(Path(folder) / "log.sqlite", isolation_level=None)
    db.execute("PRAGMA synchronous = FULL")
    db.execute("CREATE TABLE IF NOT EXISTS moves (move TEXT)")
    return db


class Chess:
    def __init__(self, folder):
        import chess

        self.folder, self.db, self.board = Path(folder), _log(folder), chess.Board()

    def turn(self, choose):
        import cairosvg
        import chess.svg

        if self.board.is_game_over() or self.board.ply() >= 60:
            self.board.reset()
        text = self.board.san(choose(list(self.board.legal_moves)))
        move = self.board.push_san(text)
        self.db.execute("INSERT INTO moves VALUES (?)", [text])
        drawing = chess.svg.board(self.board, lastmove=move, size=1000)
        cairosvg.svg2png(drawing.encode(), write_to=str(self.folder / f"{self.board.ply()}.png"))


class ConnectFour:
    def __init__(self, folder):
        from pettingzoo.classic import connect_four_v3

        self.folder, self.db, self.game = Path(folder), _log(folder), connect_four_v3.env(render_mode="rgb_array")
        self.game.reset()

    def turn(self, choose):
        from PIL import Image

        if any(self.game.terminations.values()):
            self.game.reset()
        column = choose([column for column, free in enumerate(self.game.last()[0]["action_mask"]) if free])
        self.game.step(column)
        self.db.execute("INSERT INTO moves VALUES (?)", [column])
        Image.fromarray(self.game.render()).save(self.folder / "board.png")


def random_connect_four(matches):
    from pettingzoo.classic import connect_four_v3

    game, random = connect_four_v3.env(), Random(1)
    for _ in range(matches):
        game.reset()
        while not any(game.terminations.values()):
            game.step(random.choice([column for column, free in enumerate(game.last()[0]["action_mask"]) if free]))


if __name__ == "__main__":
    if sys.argv[1] == "--matches":
        random_connect_four(int(sys.argv[2]))
    else:
        Chess(sys.argv[1]).turn(lambda moves: moves[0])
