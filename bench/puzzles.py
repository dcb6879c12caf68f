"""Armies and further rules against CP-SAT, each with the model that a competent user would write."""

import itertools
from collections.abc import Iterator
from functools import partial

from boards import STEPS
from measure import Row, Settings
from programs import Program, Writer, against_cp_sat, attacked_by, lines_of, new_pieces, open_board


def _peaceable(piece: str, side: int, program: Program) -> None:
    board = open_board(side)
    white, black = new_pieces(program, board), new_pieces(program, board)
    for square in white:
        program.add_at_most_one(white[square], black[square])
    for line in lines_of(piece, board):
        if piece == "queen":
            is_white = program.new_bool_var("")
            for square in line:
                program.add_implication(white[square], is_white)
                program.add_implication(black[square], ~is_white)
        else:
            for one, other in itertools.permutations(line):
                program.add_at_most_one(white[one], black[other])
    program.add(sum(white.values()) == sum(black.values()))
    program.maximize(sum(white.values()))


def _most_safe(number: int, side: int, program: Program) -> None:
    board = open_board(side)
    queens, safe = new_pieces(program, board), new_pieces(program, board)
    for line in lines_of("queen", board):
        is_used = program.new_bool_var("")
        for square in line:
            program.add_implication(queens[square], is_used)
            program.add_implication(safe[square], ~is_used)
    program.add(sum(queens.values()) == number)
    program.maximize(sum(safe.values()))


def _most_covered(number: int, side: int, program: Program) -> None:
    board = open_board(side)
    queens, covered = new_pieces(program, board), new_pieces(program, board)
    for square in queens:
        program.add_bool_or(~covered[square], *(queens[at] for at in [square, *attacked_by("queen", board, square)]))
    program.add(sum(queens.values()) == number)
    program.maximize(sum(covered.values()))


def _each_attacks(number: int, side: int, program: Program) -> None:
    board = open_board(side)
    queens = new_pieces(program, board)
    for square, stands in queens.items():
        hits = []
        for ray in filter(None, (list(board.ray(square, step)) for step in STEPS["queen"])):
            hits.append(program.new_bool_var(""))
            program.add_max_equality(hits[-1], [queens[to] for to in ray])
        program.add(sum(hits) == number).only_enforce_if(stands)
    program.maximize(sum(queens.values()))


def _crowded(program: Program) -> None:
    board = open_board(8)
    army = {piece: new_pieces(program, board) for piece in ["queen", "rook", "bishop", "knight"]}
    for square in board.open_squares():
        program.add_at_most_one(pieces[square] for pieces in army.values())
    for piece, pieces in army.items():
        for line in lines_of(piece, board):
            program.add_at_most_one(pieces[square] for square in line)
    for piece, number in [("queen", 8), ("rook", 8), ("bishop", 14)]:
        program.add(sum(army[piece].values()) == number)
    program.maximize(sum(army["knight"].values()))


def _cover(piece: str, side: int, times: int, on_border: bool, program: Program) -> None:
    board = open_board(side)
    pieces = new_pieces(program, board)
    edges = [min(pieces)[0], max(pieces)[0]]
    for square, stands in pieces.items():
        program.add(stands + sum(pieces[at] for at in attacked_by(piece, board, square)) >= times)
        if on_border and square[0] not in edges and square[1] not in edges:
            program.add(stands == 0)
    program.minimize(sum(pieces.values()))


def _queens_and_knights(program: Program) -> None:
    board = open_board(8)
    queens, knights = new_pieces(program, board), new_pieces(program, board)
    for line in lines_of("queen", board):
        program.add_at_most_one(queens[square] for square in line)
    for square in queens:
        for to in [square, *attacked_by("queen", board, square)]:
            program.add_at_most_one(queens[square], knights[to])
        for to in attacked_by("knight", board, square):
            program.add_at_most_one(knights[square], queens[to], knights[to])
    program.add(sum(queens.values()) == sum(knights.values()))
    program.maximize(sum(queens.values()))


PUZZLES: dict[str, Writer] = {
    "pack 'k queens, k black queens' 8 --between colors": partial(_peaceable, "queen", 8),
    "pack 'k knights, k black knights' 7 --between colors": partial(_peaceable, "knight", 7),
    "place '8 queens' --most safe": partial(_most_safe, 8, 8),
    "place '3 queens' 9 --most covered": partial(_most_covered, 3, 9),
    "pack queen 7 --attacks 1": partial(_each_attacks, 1, 7),
    "pack queen 6 --attacks 2": partial(_each_attacks, 2, 6),
    "pack '8 queens, 8 rooks, 14 bishops, k knights' --between same-kind": _crowded,
    "cover knight 10 --times 2..": partial(_cover, "knight", 10, 2, False),
    "cover queen 12 --only border": partial(_cover, "queen", 12, 1, True),
    "pack 'k queens, k knights'": _queens_and_knights,
}


def puzzles(settings: Settings) -> Iterator[Row]:
    return against_cp_sat(PUZZLES, settings)
