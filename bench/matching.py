"""Matching against igraph, and QKP against a plain C solution."""

import random
import time
from collections.abc import Iterator

import igraph

from boards import STEPS, Board, Square
from measure import Row, Settings, Timed, bezzel, compare, compiled, process


def _matching(sides: list[bool], edges: list[tuple[int, int]]) -> tuple[float, int]:
    graph = igraph.Graph(len(sides), edges)
    start = time.perf_counter()
    matching = graph.maximum_bipartite_matching(sides)
    return time.perf_counter() - start, len(matching)


def knights(settings: Settings) -> Iterator[Row]:
    for holes in (2, 10, 30, 50):
        for seed in range(settings.seeds):
            board = Board.random(1000 + seed, holes=holes, seed=seed)
            ids = {square: index for index, square in enumerate(board.open_squares())}
            leaps = [step for step in STEPS["knight"] if step[0] > 0]
            edges = [
                (index, ids[y + dy, x + dx])
                for (y, x), index in ids.items()
                for dy, dx, _ in leaps
                if (y + dy, x + dx) in ids
            ]
            seconds, size = _matching([(y + x) % 2 == 1 for y, x in ids], edges)
            ours = bezzel("pack", "knight", *board.arguments(settings.folder), "-q")
            yield compare(f"pack knight 1000, {holes} % holes", ours, [Timed("igraph", seconds, str(len(ids) - size))])


def _segments(lines: list[str], first: int) -> tuple[dict[Square, int], int]:
    """The segment of each open square, numbered from `first`, and the number after the last."""
    segment_of = {}
    for y, line in enumerate(lines):
        x = 0
        for run in line.split("#"):
            segment_of.update({(y, x + at): first for at, mark in enumerate(run) if mark == "."})
            first += "." in run
            x += len(run) + 1
    return segment_of, first


def rooks(settings: Settings) -> Iterator[Row]:
    for holes, walls in ((0, 10), (20, 30)):
        for seed in range(settings.seeds):
            board = Board.random(1500 + seed, holes, walls, seed=seed)
            across, left = _segments(board.rows, 0)
            down, total = _segments(["".join(column) for column in zip(*board.rows, strict=True)], left)
            edges = [(segment, down[x, y]) for (y, x), segment in across.items()]
            seconds, size = _matching([vertex >= left for vertex in range(total)], edges)
            ours = bezzel("pack", "rook", *board.arguments(settings.folder), "-q")
            name = f"pack rook 1500, {holes} % holes, {walls} % walls"
            yield compare(name, ours, [Timed("igraph", seconds, str(size))])


def qkp(settings: Settings) -> Iterator[Row]:
    peer = compiled("qkp.c", settings.folder)
    for seed in range(settings.seeds):
        chance = random.Random(seed)
        lines = []
        for _ in range(2000):
            squares = [f"{at // 1000 + 1} {at % 1000 + 1}" for at in chance.sample(range(10**6), 300)]
            lines += ["1000 1000", *(" ".join(["100", *squares[at : at + 100]]) for at in (0, 100, 200))]
        path = settings.folder / "qkp.in"
        path.write_text("\n".join(lines) + "\n0 0\n")
        ours = bezzel("judge", "solve", "qkp", str(path))
        yield compare("judge solve qkp, 2000 cases", ours, [process("plain C", [peer, str(path)])])
