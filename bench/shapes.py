"""Packings and covers of hexagons, boxes and twisted boards against CP-SAT."""

import itertools
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial

from measure import Row, Settings
from programs import Program, against_cp_sat

Cell = tuple[int, ...]

HEXAGON_LEAPS = {"wazir": [(0, 1, -1)], "ferz": [(1, 1, -2)], "knight": [(1, 2, -3)], "king": [(0, 1, -1), (1, 1, -2)]}
RIDERS = {"rook": "wazir", "bishop": "ferz", "queen": "king"}

QUESTIONS = [
    "pack rook triangle:25",
    "pack queen hexagon:8",
    "pack knight hexagon:6",
    "pack king hexagon:9",
    "pack rook triangle:60",
    "pack queen hexagon:20",
    "pack knight hexagon:12",
    "pack king hexagon:20",
    "cover rook triangle:14",
    "cover wazir triangle:20",
    "cover knight triangle:14",
    "cover ferz triangle:25",
    "cover queen hexagon:7",
    "cover king hexagon:8",
    "pack queen 5x5x5",
    "pack queen 3x3x3x3x3",
    "pack knight 20x20x20",
    "pack bishop 5x5x5",
    "pack bishop 7x7x7",
    "cover wazir 5x5x5",
    "cover knight 5x5x5",
    "cover queen 6x6x6",
    "cover rook 4x4x4",
    "pack queen 13x13 --topology mobius",
    "pack queen 30x30 --topology mobius",
    "pack king 11x11 --topology klein",
    "cover queen 12x12 --topology mobius",
    "cover knight 10x10 --topology klein",
]


@dataclass(frozen=True)
class Shape:
    """Hexagons have cube coordinates."""

    name: str
    topology: str

    def sides(self) -> list[int]:
        return [int(side) for side in self.name.rpartition(":")[2].split("x")]

    def cells(self) -> list[Cell]:
        form, side = self.name.partition(":")[0], self.sides()[0]
        if form == "triangle":
            return [cell for cell in itertools.product(range(side), repeat=3) if sum(cell) == side - 1]
        if form == "hexagon":
            return [cell for cell in itertools.product(range(1 - side, side), repeat=3) if sum(cell) == 0]
        return list(itertools.product(*map(range, self.sides())))

    def steps(self, leaper: str) -> set[Cell]:
        if ":" in self.name:
            orders = [order for leap in HEXAGON_LEAPS[leaper] for order in itertools.permutations(leap)]
            return {tuple(sign * at for at in order) for order in orders for sign in (1, -1)}
        legs = {"wazir": [1], "ferz": [1, 1], "knight": [1, 2]}
        near = itertools.product(range(-2, 3), repeat=len(self.sides()))
        if leaper == "king":
            return {step for step in near if max(map(abs, step)) == 1}
        return {step for step in near if sorted(abs(at) for at in step if at) == legs[leaper]}

    def ray(self, cells: set[Cell], start: Cell, step: Cell, rides: bool) -> Iterator[Cell]:
        for far in itertools.count(1) if rides else [1]:
            to = tuple(at + far * by for at, by in zip(start, step, strict=True))
            if self.topology != "flat":
                (rows, columns), (y, x) = self.sides(), to
                y = rows - 1 - y if x // columns % 2 else y
                to = (y % rows if self.topology == "klein" else y, x % columns)
            if to == start or to not in cells:
                return
            yield to


def _write(verb: str, piece: str, shape: Shape, program: Program) -> None:
    """A rider has at most one piece on each line. A leaper has pairs, which CP-SAT joins into cliques."""
    stands = {cell: program.new_bool_var("") for cell in shape.cells()}
    steps, ray = shape.steps(RIDERS.get(piece, piece)), partial(shape.ray, set(stands), rides=piece in RIDERS)
    groups = set()
    for cell in stands:
        if verb == "cover":
            program.add_bool_or(stands[at] for at in sorted({cell, *(to for step in steps for to in ray(cell, step))}))
        for step in steps if verb == "pack" else []:
            behind = ray(cell, tuple(-by for by in step)) if piece in RIDERS else []
            groups.add(tuple(sorted({cell, *ray(cell, step), *behind})))
    for group in sorted(groups):
        program.add_at_most_one(stands[cell] for cell in group)
    (program.maximize if verb == "pack" else program.minimize)(sum(stands.values()))


def shapes(settings: Settings) -> Iterator[Row]:
    writers = {}
    for line in QUESTIONS:
        verb, piece, name, *options = line.split()
        writers[line] = partial(_write, verb, piece, Shape(name, options[-1] if options else "flat"))
    return against_cp_sat(writers, settings)
