"""Counts against Ganak, and against the textbook counter of n queens."""

import itertools
import multiprocessing
import time
from collections.abc import Iterator

from boards import Board
from measure import Row, Settings, Timed, bezzel, compare, compiled, process
from models import Model, Question


def _ganak(model: Model) -> Timed:
    import pyganak

    counter = pyganak.Counter()
    counter.new_vars(model.variables)
    for a, b in sorted({pair for group in model.at_most_one for pair in itertools.combinations(group, 2)}):
        counter.add_clause([-a - 1, -b - 1])
    for need in model.at_least_one:
        counter.add_clause([index + 1 for index in need])
    start = time.perf_counter()
    count = counter.count()
    return Timed("Ganak", time.perf_counter() - start, str(count))


def count(settings: Settings) -> Iterator[Row]:
    for kind, piece, side in [("pack", "king", 16), ("pack", "knight", 8), ("cover", "wazir", 9)]:
        question = Question(kind, piece, Board.random(side))
        ours = bezzel(*question.arguments(settings.folder), "--count", "--pieces", "any")
        with multiprocessing.get_context("spawn").Pool(1) as pool:
            peer = pool.apply(_ganak, [question.model()])
        yield compare(f"{kind} {piece} {side}, count of any size", ours, [peer])


def queens(settings: Settings) -> Iterator[Row]:
    peer = process("textbook C", [compiled("queens.c", settings.folder, "-march=native"), "16"])
    yield compare("pack queen 16, count", bezzel("pack", "queen", "16", "--pieces", "16", "--count", "-q"), [peer])
