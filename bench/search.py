"""Optima against CP-SAT and HiGHS."""

import random
from collections.abc import Iterator
from typing import NamedTuple

import solvers
from boards import STEPS, Board
from measure import Row, Settings, bezzel, compare
from models import Question


class Family(NamedTuple):
    piece: str
    side: int
    holes: int = 0
    walls: int = 0
    topology: str = "flat"
    rule: str = ""

    def name(self, kind: str) -> str:
        words = [f"{kind} {self.piece} {self.side}", self.rule, self.topology.removeprefix("flat")]
        words += [f"{share} % {what}" for share, what in [(self.holes, "holes"), (self.walls, "walls")] if share]
        return ", ".join(filter(None, words))

    def question(self, kind: str, seed: int) -> Question:
        """Later seeds take the neighbouring sizes too: n, n - 1, n + 1, n, ..."""
        side = self.side + (0, -1, 1)[seed % 3]
        return Question(kind, self.piece, Board.random(side, self.holes, self.walls, self.topology, seed), self.rule)


def _rows(kind: str, families: list[Family], settings: Settings) -> Iterator[Row]:
    for family in families:
        for seed in range(settings.seeds):
            question = family.question(kind, seed)
            ours = bezzel(*question.arguments(settings.folder), "--time-limit", str(settings.limit))
            yield compare(family.name(kind), ours, solvers.optimize(question.model(), settings.limit))


def cover(settings: Settings) -> Iterator[Row]:
    open_boards = [
        Family("queen", 12),
        Family("queen", 11, rule="independent"),
        Family("knight", 13),
        Family("wazir", 12),
    ]
    return _rows("cover", [*open_boards, Family("king", 30, holes=20), Family("queen", 12, walls=15)], settings)


def pack(settings: Settings) -> Iterator[Row]:
    flat = [Family("queen", 50), Family("queen", 18, walls=15), Family("king", 40, holes=20)]
    return _rows(
        "pack", [*flat, Family("queen", 12, topology="torus"), Family("knight", 11, topology="torus")], settings
    )


def mixed(settings: Settings) -> Iterator[Row]:
    """A hundred random questions of middle size."""
    chance = random.Random(0)
    for _ in range(100):
        kind, rule = chance.choice(
            [("pack", ""), ("pack", ""), ("cover", ""), ("cover", "total"), ("cover", "independent")]
        )
        family = Family(
            chance.choice(sorted(STEPS)),
            chance.randint(9, 20) if kind == "pack" else chance.randint(8, 14),
            chance.choice([0, 0, 10, 25]),
            chance.choice([0, 0, 10, 20]),
            chance.choice(["flat", "flat", "cylinder", "torus"]),
            rule,
        )
        yield from _rows(kind, [family], settings)
