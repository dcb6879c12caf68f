"""Matching against igraph, and QKP against a plain C solution."""

import random
import time
from collections.abc import Iterator

import igraph

from boards import STEPS, Board, Square
from literature import as_text, weights
from measure import Row, Settings, Timed, bezzel, compare, compiled, process


def _matching(sides: list[bool], edges: list[tuple[int, int]]) -> tuple[float, int]:
    graph = igraph.Graph(len(sides), edges)
    start = time.perf_counter()
    matching = graph.maximum_bipartite_matching(sides)
    return time.perf_counter() - start, len(matching)


def _knight_graph(board: Board) -> tuple[dict[Square, int], list[tuple[int, int]]]:
    """The number of each open square, and each leap from a square of the top left one's color."""
    ids = {square: index for index, square in enumerate(board.open_squares())}
    starts = [(y, x, index) for (y, x), index in ids.items() if (y + x) % 2 == 0]
    leaps = ((index, ids.get((y + dy, x + dx))) for y, x, index in starts for dy, dx, _ in STEPS["knight"])
    return ids, [(index, to) for index, to in leaps if to is not None]


def knights(settings: Settings) -> Iterator[Row]:
    for holes in (2, 10, 30, 50):
        for seed in range(settings.seeds):
            board = Board.random(1000 + seed, holes=holes, seed=seed)
            ids, edges = _knight_graph(board)
            seconds, size = _matching([(y + x) % 2 == 1 for y, x in ids], edges)
            ours = bezzel("pack", "knight", *board.arguments(settings.folder), "-q")
            yield compare(f"pack knight 1000, {holes} % holes", ours, [Timed("igraph", seconds, str(len(ids) - size))])


def weighted(settings: Settings) -> Iterator[Row]:
    for holes in (0, 10, 30):
        for seed in range(settings.seeds):
            board, rows = Board.random(1000 + seed, holes=holes, seed=seed), weights(1000 + seed, seed)
            ids, edges = _knight_graph(board)
            source, sink, own = len(ids), len(ids) + 1, [rows[y][x] for y, x in ids]
            ends = [(index, sink) if (y + x) % 2 else (source, index) for (y, x), index in ids.items()]
            graph, capacities = igraph.Graph(len(ids) + 2, ends + edges, directed=True), own + [max(own)] * len(edges)
            start = time.perf_counter()
            flow = graph.maxflow_value(source, sink, capacities)
            peer = Timed("igraph", time.perf_counter() - start, str(sum(own) - round(flow)))

            (path := settings.folder / "weights.txt").write_text(as_text(rows))
            ours = bezzel("pack", "knight", *board.arguments(settings.folder), "--weights", str(path), "-q")
            yield compare(f"pack knight 1000, weights from 1 to 100, {holes} % holes", ours, [peer])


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
