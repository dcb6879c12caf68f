"""How far long work has come."""

import sys
import time
from collections.abc import Callable
from typing import NamedTuple

from ._values import switch

QUIET_SECONDS = 0.4
REFRESH_SECONDS = 0.2
BAR_LENGTH = 20


class Progress(NamedTuple):
    """What a function given as `progress` gets, about twenty times a second. Each field may be None."""

    lower: int | None
    """A proved lower bound on the optimum."""
    upper: int | None
    """A proved upper bound on the optimum."""
    fraction: float | None
    """An estimate of the part that is done, from 0 to 1."""


class Watcher:
    """Passes progress on to the user's function, or draws it in one line of standard error."""

    def __init__(self, progress: object) -> None:
        self._show: Callable[[Progress], object] = progress if callable(progress) else self._draw
        self._began = time.monotonic()
        self._due = self._began + QUIET_SECONDS
        self._length = 0

    @classmethod
    def of(cls, progress: object) -> "Watcher | None":
        is_wanted = progress is not None and (callable(progress) or switch("progress", progress))
        return cls(progress) if is_wanted else None

    def __call__(self, lower: int | None, upper: int | None, fraction: float | None) -> None:
        self._show(Progress(lower, upper, fraction))

    def _draw(self, progress: Progress) -> None:
        if (now := time.monotonic()) < self._due:
            return
        self._due = now + REFRESH_SECONDS
        lower, upper, fraction = progress
        news = [f"{now - self._began:.1f} s"]
        if fraction:
            news.insert(0, f"[{'#' * int(fraction * BAR_LENGTH):{BAR_LENGTH}}] {int(fraction * 100)}%")
        if lower is not None:
            span = lower if lower == upper else f"at least {lower}" if upper is None else f"from {lower} to {upper}"
            news.append(f"the optimum is {span}")
        self._write("  ".join(news))

    def _write(self, line: str, end: str = "") -> None:
        # Blanks wipe the old line, since a notebook takes no other code for that.
        print(f"\r{line:{self._length}}", end=end, file=sys.stderr, flush=True)
        self._length = len(line)

    def close(self) -> None:
        if self._length:
            self._write("", end="\r")
