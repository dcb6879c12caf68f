"""New pieces on squares, and whether they keep the rules."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, NamedTuple, TypeAlias

from . import _native
from . import _values as values
from ._board import Board
from ._errors import Error
from ._picture import Drawable, Look, Picture
from ._values import Square

if TYPE_CHECKING:
    from typing_extensions import Unpack

Parts: TypeAlias = Iterable[tuple[str, list[Square]]]


class Placement(dict[str, list[Square]], Drawable):
    """A dictionary from "queen", "black:queen" or "wall" to the squares of such new pieces.

    It knows its question, so a notebook draws it, with any faults marked.
    """

    _question: _native.Question

    @classmethod
    def _of(cls, question: _native.Question, parts: Parts) -> Placement:
        placement = cls(parts)
        placement._question = question
        return placement

    @property
    def board(self) -> Board:
        """The board with these pieces standing on it."""
        return Board._of(self._review().finished_board())

    def _review(self) -> _native.Review:
        return self._question.review(values.parts("placement", self))

    def _picture(self) -> _native.Picture:
        return self._review().picture()

    def __reduce__(self) -> tuple[Callable[[str, Board, Parts], Placement], tuple[str, Board, Parts]]:
        return _restore, (self._question.to_json(), Board._of(self._question.board), list(self.items()))


def _restore(question: str, board: Board, parts: Parts) -> Placement:
    return Placement._of(_native.Question.restore(question, board._native), parts)


def sheet(placements: Iterable[Placement], **look: Unpack[Look]) -> Picture:
    """Draws placements of one question side by side. It takes at most 1,000, and then says that more are left.

    The keywords are those of `Answer.picture`, but for `overlay`.
    """
    picture, first = None, None
    for placement in placements:
        if not isinstance(placement, Placement):
            raise values.refusal("placements", placement, "a Placement (`check` makes one of a dictionary)")
        review = placement._review()
        question = _native.Question.of_review(review)
        if picture is None:
            picture, first = question.sheet(), question.board
        elif question.board != first:
            raise Error("the placements of a sheet are all on one board")
        if not review.add_to(picture):
            break
    if picture is None:
        raise Error("there is no placement to draw")
    return Picture(picture, **look)


class Fault(NamedTuple):
    """A rule that a placement breaks."""

    message: str
    """The fault in English."""
    squares: list[Square]
    """The squares that it is about."""


class Review(Drawable):
    """Whether a placement is legal, which does not ask whether it is the best. It is true if it is legal."""

    def __init__(self, native: _native.Review) -> None:
        self._native = native

    @property
    def legal(self) -> bool:
        """Whether no rule is broken."""
        return self.number is not None

    @property
    def faults(self) -> list[Fault]:
        """Each rule that is broken."""
        return [Fault(*fault) for fault in self._native.faults()]

    @property
    def number(self) -> int | None:
        """If it is legal, what the optimum is of: its measure, its k, or its size."""
        return self._native.number

    @property
    def placement(self) -> Placement:
        """The pieces that were taken as new."""
        return Placement._of(_native.Question.of_review(self._native), self._native.placement())

    def to_json(self) -> str:
        """What `--check --json` prints."""
        return self._native.to_json()

    def _picture(self) -> _native.Picture:
        return self._native.picture()

    def __bool__(self) -> bool:
        return self.legal

    def __repr__(self) -> str:
        return f"<bezzel.Review: {self._native.summary}>"

    def __str__(self) -> str:
        return "\n  ".join([self._native.summary, *(fault.message for fault in self.faults)])
