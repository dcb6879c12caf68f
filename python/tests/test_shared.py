"""The brute force's answers, through the package and through CP-SAT."""

import pytest
from ortools.sat.python import cp_model

import bezzel

pytestmark = pytest.mark.filterwarnings("ignore::bezzel.Note")


def ask(line, **more):
    kind, piece, board = line["arguments"]
    answer = getattr(bezzel, kind)(*([piece] if piece else []), board, **line["keywords"], **more)
    assert bezzel.verify(answer), line
    return answer


def number(answer):
    return answer.value if answer.objective is None else answer.objective


def frozen(placement):
    return tuple((key, tuple(squares)) for key, squares in placement.items())


def check_counts(line):
    if "count" in line:
        assert ask(line, count=True).count == line["count"], line
        listed = [frozen(placement) for placement in bezzel.placements(*line["arguments"], **line["keywords"])]
        assert len(listed) == len(set(listed)) == line["count"], line
    if "distinct" in line:
        answer = ask(line, distinct=True)
        assert (answer.count, answer.symmetries) == (line["distinct"], line["symmetries"]), line
    if "by_size" in line:
        assert ask(line, count=True, pieces="any").by_size == line["by_size"], line


def test_small_questions(small_questions):
    for line in small_questions:
        answer = ask(line)
        if line["arguments"][0] == "safe":
            assert answer.count == len(answer.squares) == line["count"], line
            continue
        assert (answer.status, answer.value) == ("infeasible" if line["value"] is None else "exact", line["value"]), (
            line
        )
        if line["value"] is not None:
            check_counts(line)


def test_small_puzzles(small_puzzles):
    for line in small_puzzles:
        answer = ask(line)
        assert (number(answer), answer.status == "infeasible") == (line["optimum"], line["optimum"] is None), line
        if answer.placement is not None:
            assert bezzel.check(*line["arguments"], answer.placement, **line["keywords"]).number == line["optimum"]
            check_counts(line)


def test_cp_sat_has_the_same_optima_and_the_same_placements(small_questions, small_puzzles):
    solver, compared = cp_model.CpSolver(), 0
    solver.parameters.num_workers = 1
    for line in small_questions + small_puzzles:
        if line["arguments"][0] == "safe":
            continue
        question = bezzel.Question(*line["arguments"], **line["keywords"])
        handed, optimum = question.cp_sat(), line.get("optimum", line.get("value"))
        assert solver.solve(handed.model) == (cp_model.INFEASIBLE if optimum is None else cp_model.OPTIMAL), line
        if optimum is None:
            continue
        assert question.check(handed.placement(solver)).number == optimum, line
        assert not handed.model.has_objective() or solver.objective_value == optimum, line
        if line.get("count", 99) > 8:
            continue
        found = set()
        while solver.solve(handed.model) == cp_model.OPTIMAL:
            if question.check(placement := handed.placement(solver)).number != optimum:
                break
            found.add(frozen(placement))
            variables = [variable for part in handed.parts.values() for variable in part.values()]
            handed.model.add_bool_or([~one if solver.value(one) else one for one in variables])
        assert found == set(map(frozen, question.placements())), line
        compared += 1
    assert compared >= 200


def test_cp_sat_gets_a_flow_for_connection():
    question, solver = bezzel.Question("cover", "knight", 4, connected=True), cp_model.CpSolver()
    handed = question.cp_sat()
    assert solver.solve(handed.model) == cp_model.OPTIMAL
    assert len(handed.placement(solver)["knight"]) == 7
