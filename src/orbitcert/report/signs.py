"""What the pages of sign matrices share. In a picture, a cell in full colour is +1 and a faint one −1."""

from collections.abc import Callable, Sequence
from itertools import accumulate

from flint import fmpq
from markupsafe import Markup

from orbitcert.adaboost.core.engine import Step
from orbitcert.adaboost.core.matrix import Matrix
from orbitcert.exact.enclosure import Enclosure
from orbitcert.report.chart import SUPERSCRIPTS, Axis, Chart, Point
from orbitcert.report.content import Fact
from orbitcert.report.numbers import Exact, brief, log10, stated
from orbitcert.report.svg import Picture, element, picture

CELL = 12
TALLEST = 360

WEAK_LEARNING = {
    "no_perfect_column": "No column is right on every row.",
    "positive_margin": "The margin $γ$ is positive: under any weights, some edge is at least $γ$.",
}


def errors_fact(matrix: Matrix) -> Fact:
    errors = min(signs.count(-1) for signs in zip(*matrix, strict=True))
    return Fact("no_perfect_column", f"Every column is wrong on at least {errors} of {len(matrix)} rows.")


def margin_fact(margin: fmpq) -> Fact:
    text = f"{stated('γ', margin)}, pinned by weights on the rows and on the columns."
    return Fact("positive_margin", text, margin)


def size(rows: Exact, columns: int) -> str:
    """Plain text, for headings."""
    count, _, power = brief(rows).partition("^")
    return f"{count}{power.strip('{}').translate(SUPERSCRIPTS)}&nbsp;×&nbsp;{columns}"


def cells(matrix: Matrix, colour_of: Callable[[int], str]) -> list[Markup]:
    """`colour_of` gives a column's colour."""
    outlines: dict[str, list[str]] = {}
    for i, row in enumerate(matrix):
        for j, sign in enumerate(row):
            ink = f"area {colour_of(j)}{' faint' if sign < 0 else ''}"
            outlines.setdefault(ink, []).append(f"M{CELL * j} {CELL * i}h{CELL - 1}v{CELL - 1}h{1 - CELL}Z")
    return [element("path", ink=ink, d="".join(squares)) for ink, squares in outlines.items()]


def sign_picture(matrix: Matrix, colour_of: Callable[[int], str], cell: int = CELL) -> Picture:
    """`cell` is the side of a cell in pixels, if there is room."""
    rows, columns = len(matrix), len(matrix[0])
    scale = min(cell, TALLEST / rows) / CELL
    title = f"{rows} rows of {columns} signs"
    return picture(title, CELL * columns, CELL * rows, *cells(matrix, colour_of), scale=scale)


def weight_lines(
    title: str, time: Axis, steps: Sequence[Step], stride: int
) -> tuple[Chart, list[list[Point]]]:
    """An empty logarithmic chart, and for each row the line of its weight at every `stride` steps."""
    shown = list(enumerate(steps, 1))[::stride]
    rows = [[(float(t), log10(step.weights[i])) for t, step in shown] for i in range(len(steps[0].weights))]
    heights = Axis.around("weight", [y for row in rows for _, y in row], powers=True)
    return Chart(title, time, heights), rows


def share_chart(
    title: str, hits: Sequence[bool], limit: Enclosure | None, *size: int, time: str = "step"
) -> Chart:
    """The share of hits so far. The first twentieth would flatten the rest, so the axis starts after it."""
    shares = [(t, n / t) for t, n in enumerate(accumulate(map(int, hits)), 1)]
    shown = shares[len(shares) // 20 :]
    limits = [float(limit.ball())] if limit else []
    heights = Axis.around("share", limits + [y for _, y in shown])
    heights = heights._replace(low=max(heights.low, 0), high=min(heights.high, 1))
    first = shown[0][0]
    chart = Chart(title, Axis(f"{time}, from {first:,} on", first, len(shares), whole=True), heights, *size)
    chart.line(shown, "blue", "so far")
    if limit:
        chart.level(limits[0], "black", f"limit {brief(limit.lower)}")
    return chart
