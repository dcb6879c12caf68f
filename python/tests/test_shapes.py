"""Hexagons, boxes and twisted edges."""

import pickle

import numpy as np
import pytest
from ortools.sat.python import cp_model

import bezzel


def test_each_kind_of_board_is_asked_about():
    assert bezzel.pack("rook", "triangle:5", distinct=True).count == 5
    assert bezzel.pack("queen", 8, topology="mobius", pieces=4, count=True).count == 3328
    answer = bezzel.pack("queen", (4, 4, 4))
    assert answer.value == 7
    assert {len(cell) for cell in answer.placement["queen"]} == {3}
    assert bezzel.check("pack", "queen", "4x4x4", answer.placement)
    assert pickle.loads(pickle.dumps(answer)).placement == answer.placement


def test_a_box_is_edited_and_read():
    board = bezzel.Board((2, 3, 4), hole=(1, 1, 2), wall=[(2, 3, 4)], put={"unicorn": (1, 2, 2)})
    assert (board.shape, board.rows, board.columns, board[1, 1, 2]) == ("2x3x4", 3, 4, "hole")
    assert board.attacks((1, 2, 2)) == [(2, 1, 1), (2, 1, 3), (2, 3, 1), (2, 3, 3)]
    assert bezzel.Board(board.to_diagram()) == bezzel.Board(board.to_json()) == pickle.loads(pickle.dumps(board))

    mask = np.ones((2, 3, 4), dtype=bool)
    mask[0, 0, 1] = False
    assert bezzel.Board(mask) == bezzel.Board("2x3x4", hole="1,1,2")


def test_weights_and_regions_come_as_rows_or_layers():
    assert bezzel.pack("rook", "triangle:3", weights=[[1], [2, 3], [4, 5, 9]]).objective == 11
    assert bezzel.pack("rook", (2, 2, 2), weights=np.arange(8).reshape(2, 2, 2)).objective == 14
    regions = [[["A", "A"], ["A", None]], [["B", "B"], ["B", "B"]]]
    assert bezzel.pack("wazir", (2, 2, 2), regions=regions, quota="regions=..1").value == 3
    with pytest.raises(bezzel.Error, match="2x3x4, but the board is 3x2x4"):
        bezzel.pack("rook", (3, 2, 4), weights=np.ones((2, 3, 4), dtype=int))


def test_what_has_no_meaning_is_an_error():
    with pytest.raises(bezzel.Error, match="a FEN shows a rectangle"):
        bezzel.Board("hexagon:2").to_fen()
    with pytest.raises(bezzel.Error, match="always flat"):
        bezzel.Board("hexagon:2", topology="torus")
    with pytest.raises(bezzel.Error, match="no way is forward"):
        bezzel.pack("pawn", (2, 2, 2))


def test_cp_sat_has_a_variable_for_each_cell():
    handed, solver = bezzel.Question("cover", "wazir", (3, 3, 3)).cp_sat(), cp_model.CpSolver()
    assert len(handed.at) == 27
    assert solver.solve(handed.model) == cp_model.OPTIMAL
    assert len(handed.placement(solver)["wazir"]) == 6
