"""The three contest problems: "qkp", "queenbl" and "knights". A `str` is a text itself, and a `Path` its file.

>>> solve("knights", "3 2  1 1  3 3")
'5\\n'
"""

from pathlib import Path

from . import _native
from . import _values as values
from ._errors import warn
from ._values import PathLike

__all__ = ["check", "families", "generate", "solve", "validate"]


def _problem(name: str) -> _native.Problem:
    return _native.Problem(values.word("problem", name))


def _text(name: str, value: PathLike) -> str | Path:
    return value if isinstance(value, str) else values.path(name, value)


def solve(problem: str, input: PathLike) -> str:
    """A right output. The input is read leniently, with a `Note` where it passes the statement's limits."""
    output, warnings = _problem(problem).solve(_text("input", input))
    warn(warnings)
    return output


def check(problem: str, input: PathLike, output: PathLike) -> str | None:
    """What is first wrong with an output, or None if it is right."""
    return _problem(problem).check(_text("input", input), _text("output", output))


def validate(problem: str, input: PathLike) -> None:
    """Raises `bezzel.Error` unless the input keeps to the statement, to the last blank."""
    _problem(problem).validate(_text("input", input))


def families(problem: str) -> dict[str, str]:
    """The name of each family of inputs, and what it is there to break."""
    return dict(_problem(problem).families())


def generate(problem: str, seed: int = 0, *, family: str = "random", size: int | None = None) -> str:
    """A valid input. The same arguments give the same one, here and from `bezzel judge gen`."""
    for name, value in [("seed", seed), ("size", 0 if size is None else size)]:
        if not values.is_integer(value) or not 0 <= value < 1 << 64:
            raise values.refusal(name, value, "a whole number from 0 up")
    return _problem(problem).generate(values.word("family", family), seed, size)
