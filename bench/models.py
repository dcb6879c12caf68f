"""The model that a competent user would write for a general solver."""

from dataclasses import dataclass
from pathlib import Path

from boards import STEPS, Board, Square


@dataclass(frozen=True)
class Model:
    variables: int
    at_most_one: list[list[int]]
    at_least_one: list[list[int]]
    maximize: bool


@dataclass(frozen=True)
class Question:
    kind: str
    piece: str
    board: Board
    rule: str = ""  # or `total` or `independent`

    def arguments(self, folder: Path) -> list[str]:
        return [self.kind, self.piece, *self.board.arguments(folder), *([f"--{self.rule}"] if self.rule else []), "-q"]

    def groups(self) -> set[frozenset[Square]]:
        """Line segments, 2x2 blocks of kings, and else pairs."""
        board, groups = self.board, set()
        for square in board.open_squares():
            if self.piece == "king":
                corners = [(1, 1), (1, -1), (-1, 1), (-1, -1)]
                blocks = [[(y, 0, False), (0, x, False), (y, x, False)] for y, x in corners]
            else:
                steps = STEPS[self.piece]
                blocks = [[(y, x, True), (-y, -x, True)] if rides else [(y, x, False)] for y, x, rides in steps]
            groups |= {
                frozenset([square, *(to for step in block for to in board.ray(square, step))]) for block in blocks
            }
        return {group for group in groups if len(group) > 1}

    def model(self) -> Model:
        ids = {square: index for index, square in enumerate(self.board.open_squares())}
        groups = self.groups() if self.kind == "pack" or self.rule == "independent" else set()
        needs = [
            {to for step in STEPS[self.piece] for to in self.board.ray(square, step)}
            | (set() if self.rule == "total" else {square})
            for square in ids
            if self.kind == "cover"
        ]
        return Model(
            len(ids),
            sorted(sorted(ids[square] for square in group) for group in groups),
            [sorted(ids[square] for square in need) for need in needs],
            self.kind == "pack",
        )
