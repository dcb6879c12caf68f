"""Boards for the benchmark, and the attacks that the peers' models are made from."""

import random
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

Square = tuple[int, int]
Step = tuple[int, int, bool]  # rows, columns, and whether it rides


def _steps(a: int, b: int, rides: bool) -> list[Step]:
    signs = [(1, 1), (1, -1), (-1, 1), (-1, -1)]
    return sorted({(y * p, x * q, rides) for y, x in [(a, b), (b, a)] for p, q in signs})


STEPS: dict[str, list[Step]] = {
    "wazir": _steps(0, 1, False),
    "ferz": _steps(1, 1, False),
    "king": _steps(0, 1, False) + _steps(1, 1, False),
    "knight": _steps(1, 2, False),
    "camel": _steps(1, 3, False),
    "zebra": _steps(2, 3, False),
    "rook": _steps(0, 1, True),
    "bishop": _steps(1, 1, True),
    "queen": _steps(0, 1, True) + _steps(1, 1, True),
    "nightrider": _steps(1, 2, True),
}


@dataclass(frozen=True)
class Board:
    rows: list[str]  # `.` open, `_` hole, `#` wall
    topology: str = "flat"

    @staticmethod
    def random(side: int, holes: int = 0, walls: int = 0, topology: str = "flat", seed: int = 0) -> "Board":
        """Each square is a hole or a wall with the given chances in a hundred."""
        chance = random.Random(f"{side} {holes} {walls} {seed}")
        weights = [100 - holes - walls, holes, walls]
        return Board(["".join(chance.choices("._#", weights, k=side)) for _ in range(side)], topology)

    def arguments(self, folder: Path) -> list[str]:
        path = folder / "board.txt"
        path.write_text("\n".join(self.rows) + "\n")
        return [str(path), "--topology", self.topology]

    def open_squares(self) -> list[Square]:
        return [(y, x) for y, row in enumerate(self.rows) for x, mark in enumerate(row) if mark == "."]

    def ray(self, start: Square, step: Step) -> Iterator[Square]:
        """The open squares that one step attacks."""
        height, width = len(self.rows), len(self.rows[0])
        y, x = start
        while True:
            y, x = y + step[0], x + step[1]
            y = y % height if self.topology == "torus" else y
            x = x % width if self.topology != "flat" else x
            if not (0 <= y < height and 0 <= x < width) or (y, x) == start or self.rows[y][x] == "#":
                return
            if self.rows[y][x] == ".":
                yield y, x
            if not step[2]:
                return
