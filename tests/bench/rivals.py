"""What a host could script instead. A turn is judged, logged durably and drawn. Run alone, it is one chess turn."""

import sqlite3
import sys
from pathlib import Path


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


if __name__ == "__main__":
    Chess(sys.argv[1]).turn(lambda moves: moves[0])
