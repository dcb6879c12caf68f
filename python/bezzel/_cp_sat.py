"""A question's model, handed to OR-Tools CP-SAT."""

from __future__ import annotations

from typing import TYPE_CHECKING

from . import _native
from . import _values as values
from ._errors import Error
from ._placement import Placement, Review
from ._values import Square

if TYPE_CHECKING:
    from ortools.sat.python import cp_model


class CpSatModel:
    """A question as a model for CP-SAT, which `Question.cp_sat` makes.

    It has each rule and the objective, and breaks no symmetry. So whatever you add, its solutions are
    just the legal placements that meet that too. It may have helper variables, so in a list of all its
    solutions one placement may come more than once.
    """

    model: cp_model.CpModel
    """Add your constraints to this, and solve it."""
    at: dict[Square, cp_model.IntVar]
    """For each `(row, column)` of the board, whether a new piece stands there. A new wall is no piece."""
    parts: dict[str, dict[Square, cp_model.IntVar]]
    """The same for each part of the army, by its key: "queen", "black:queen" or "wall"."""

    def __init__(self, question: _native.Question, options: _native.Options) -> None:
        try:
            from ortools.sat.python import cp_model
        except ModuleNotFoundError as error:
            raise ModuleNotFoundError("cp_sat() needs OR-Tools: pip install ortools", name=error.name) from error

        limits, parts, rows, objective = question.program(options)
        self._question, self.model = question, cp_model.CpModel()
        names = {id: f"{key}@{values.square('square', at)}" for key, squares in parts for at, id in squares}
        variables = [self.model.new_int_var(0, most, names.get(id, f"helper{id}")) for id, most in enumerate(limits)]

        def total(terms: list[tuple[int, int]]) -> cp_model.LinearExpr:
            return cp_model.LinearExpr.weighted_sum([variables[id] for _, id in terms], [times for times, _ in terms])

        for terms, relation, side in rows:
            lower = cp_model.INT_MIN if relation == "<=" else side
            upper = cp_model.INT_MAX if relation == ">=" else side
            self.model.add_linear_constraint(total(terms), lower, upper)
        if objective is not None:
            (self.model.maximize if objective[1] else self.model.minimize)(total(objective[0]))

        squares = question.board.squares()
        nowhere = dict.fromkeys(squares, self.model.new_constant(0))
        self.parts = {key: nowhere | {square: variables[id] for square, id in own} for key, own in parts}
        pieces = [part for key, part in self.parts.items() if key != "wall"]
        self.at = pieces[0] if len(pieces) == 1 else {square: self._either(pieces, square) for square in squares}

    def _either(self, pieces: list[dict[Square, cp_model.IntVar]], square: Square) -> cp_model.IntVar:
        either = self.model.new_bool_var(f"piece@{values.square('square', square)}")
        self.model.add(either == sum(part[square] for part in pieces))
        return either

    def placement(self, solver: cp_model.CpSolver | cp_model.CpSolverSolutionCallback) -> Placement:
        """The placement that a solver found, or that a callback is given, once bezzel has found it legal.

        Whether it is the best is for the solver's status to say.
        """
        if not (solution := list(solver.response_proto.solution)):
            raise Error("the solver has found no solution")
        if len(solution) <= max(variable.index for part in self.parts.values() for variable in part.values()):
            raise Error("the solver's solution is of another model")
        parts = ((key, [at for at in part if solution[part[at].index]]) for key, part in self.parts.items())
        placement = Placement._of(self._question, parts)
        if not (review := Review(placement._review())):
            raise Error(f"the solver's solution breaks a rule: {review.faults[0].message}")
        return placement
