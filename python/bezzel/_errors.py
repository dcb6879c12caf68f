"""What is raised, and what is only warned of."""

import sys
import warnings
from collections.abc import Iterable
from types import FrameType


class Error(ValueError):
    """Bad input, a question that makes no sense, or work past a limit. The message is the command's."""

    __module__ = "bezzel"


class Note(UserWarning):
    """Something that is allowed but may surprise, such as a line of a board that was skipped as a title."""

    __module__ = "bezzel"


def warn(notes: Iterable[str]) -> None:
    """Warns in the name of the first caller outside this package."""
    for note in notes:
        level = 1
        frame: FrameType | None = sys._getframe()
        while frame is not None and frame.f_globals.get("__package__") == __package__:
            level, frame = level + 1, frame.f_back
        warnings.warn(note, Note, stacklevel=level)
