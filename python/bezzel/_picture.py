"""Pictures, and what all things that can be drawn share."""

from __future__ import annotations

from typing import TYPE_CHECKING, Literal, TypedDict

from . import _native
from . import _values as values
from ._errors import Error
from ._values import PathLike, SquareLike

if TYPE_CHECKING:
    from typing_extensions import Unpack


class Look(TypedDict, total=False):
    style: Literal["color", "print"]
    key: bool
    coordinates: bool
    width: int | None
    overlay: SquareLike | None


class Picture:
    """A figure, which a notebook shows. The `picture` method of a board, an answer or a placement makes one."""

    def __init__(
        self,
        native: _native.Picture,
        *,
        style: Literal["color", "print"] = "color",
        key: bool = True,
        coordinates: bool = True,
        width: int | None = None,
        overlay: SquareLike | None = None,
    ) -> None:
        native.set_look(
            values.word("style", style),
            values.switch("key", key),
            values.switch("coordinates", coordinates),
            None if width is None else values.number("width", width),
            None if overlay is None else values.square("overlay", overlay),
        )
        self._native = native

    def svg(self) -> str:
        """An SVG document."""
        return self._native.render("picture.svg").decode()

    def png(self) -> bytes:
        """The bytes of a PNG file."""
        return self._native.render("picture.png")

    def pdf(self) -> bytes:
        """The bytes of a PDF file."""
        return self._native.render("picture.pdf")

    def tex(self) -> str:
        """A TikZ picture, which LaTeX compiles alone or by `\\input`."""
        return self._native.render("picture.tex").decode()

    def save(self, path: PathLike) -> None:
        """Writes the format that the path ends in: .svg, .png, .pdf or .tex."""
        self._native.save(values.path("path", path))

    def _repr_svg_(self) -> str:
        return self.svg()


class Drawable:
    def _picture(self) -> _native.Picture:
        raise NotImplementedError

    def picture(self, **look: Unpack[Look]) -> Picture:
        """Draws it.

        `style` is "color" or "print". `key=False` and `coordinates=False` leave those out. `width` is that of a
        PNG in pixels. `overlay` is "certificate", or the square of a piece whose attacks are to be shown.
        """
        return Picture(self._picture(), **look)

    def _repr_svg_(self) -> str | None:
        try:
            return self.picture().svg()
        except Error:
            # A notebook then shows the text, as it should for a board that is too large to draw.
            return None
