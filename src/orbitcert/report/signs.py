"""The picture of a sign matrix: a dark cell for +1 and a pale one for −1."""

from collections.abc import Callable, Sequence

from markupsafe import Markup

from orbitcert.report.svg import element, picture

CELL = 12


def cells(matrix: Sequence[Sequence[int]], colour_of: Callable[[int], str]) -> list[Markup]:
    """`colour_of` gives a column's colour."""
    outlines: dict[str, list[str]] = {}
    for i, row in enumerate(matrix):
        for j, sign in enumerate(row):
            ink = f"area {colour_of(j)}{' faint' * (sign < 0)}"
            outlines.setdefault(ink, []).append(f"M{CELL * j} {CELL * i}h{CELL - 1}v{CELL - 1}h{1 - CELL}Z")
    return [element("path", ink=ink, d="".join(squares)) for ink, squares in outlines.items()]


def sign_picture(
    matrix: Sequence[Sequence[int]], colour_of: Callable[[int], str], tallest: int = 380
) -> Markup:
    width, height = CELL * len(matrix[0]), CELL * len(matrix)
    scale = min(1.6, tallest / height)
    title = f"{len(matrix)} rows of {len(matrix[0])} signs"
    return picture(title, width, height, *cells(matrix, colour_of), style=f"width:{round(width * scale)}px")
