"""AdaBoost on one sign matrix: its margin, and its first steps."""

from collections import Counter
from collections.abc import Sequence
from math import gcd
from typing import Any

from .answer import require
from .intervals import Interval, enclose, quotient
from .linear import dot, transpose
from .shapes import Record, rational, spell

Columns = list[list[int]]  # a sign matrix is kept by columns
Ties = dict[int, list[int]]  # step → the other columns whose edge is as large as the chosen one
STEPS = range(20_001)
GAME = {"rows": [rational, 128], "columns": [rational, 128], "value": rational}


def sign_columns(rows: list[list[int]], reason: str) -> Columns:
    signs = len({len(row) for row in rows}) == 1 and all(row and set(row) <= {-1, 1} for row in rows)
    require(signs, reason, "`matrix` is not a matrix of 1 and -1")
    return transpose(rows)


def counted_columns(stored: Record) -> Columns:
    counted = len(stored.counts) == len(stored.matrix) and all(count > 0 for count in stored.counts)
    require(counted, "instance", "`counts` does not give each row a positive count")
    return sign_columns(stored.matrix, "instance")


def describe(stored: Record) -> list[str]:
    rows = zip(stored.matrix, stored.counts, strict=True)
    return [f"  {' '.join(f'{s:+}' for s in row)}   x {spell(count)}" for row, count in rows]


def mass(column: Sequence[int], weights: Sequence[Any], sign: int) -> Any:
    return sum(w for s, w in zip(column, weights, strict=True) if s == sign)


def edge(column: Sequence[int], weights: Sequence[Any]) -> Any:
    return mass(column, weights, 1) - mass(column, weights, -1)


def least_leads(matrix: Columns, chosen: int, w: list[Interval]) -> dict[int, int]:
    """A lower bound on the chosen column's lead over each other one, in units of the weights' last place."""
    terms = [(s, 2 * x.lo if s > 0 else -2 * x.hi) for s, x in zip(matrix[chosen], w, strict=True)]
    return {
        j: sum(term for (s, term), other in zip(terms, column, strict=True) if s != other)
        for j, column in enumerate(matrix)
        if j != chosen
    }


def confirm_game(matrix: Columns, game: Record) -> None:
    """Weights on the rows bound the margin above, and weights on the columns bound it below."""
    name = "positive_margin"
    for weights, length in (game.rows, len(matrix[0])), (game.columns, len(matrix)):
        distribution = len(weights) == length and min(weights) >= 0 and sum(weights) == 1
        require(distribution, name, "`rows` or `columns` is not a distribution")
    largest_edge = max(dot(column, game.rows) for column in matrix)
    least_vote = min(dot(row, game.columns) for row in transpose(matrix))
    require(largest_edge == game.value == least_vote, name, "the weights do not pin the margin to `value`")
    require(game.value > 0, name, "the margin is not positive")


def structural_tie(matrix: Columns, counts: list[int], past: set[int], j: int, other: int) -> bool:
    """Rows that agree on all past columns still weigh in proportion to their counts."""
    leads: Counter[tuple[int, ...]] = Counter()
    for i, count in enumerate(counts):
        leads[tuple(matrix[k][i] for k in past)] += count * (matrix[j][i] - matrix[other][i])
    return not any(leads.values())


def follow(
    matrix: Columns, counts: list[int], chosen: list[int], exact_steps: int, floor: Interval, reason: str
) -> tuple[list[Interval], Ties]:
    """The weights after these steps, each of which must have the largest edge, and one above the floor.

    The matrix has no perfect column. A step may lose two bits, so the intervals have that many to spare.
    """
    require(all(j < len(matrix) for j in chosen), reason, "a chosen column does not exist")
    require(exact_steps <= len(chosen), reason, "`exact_steps` exceeds `steps`")
    ties: Ties = {}
    u = counts  # the weights, up to a common factor
    for t, j in enumerate(chosen[:exact_steps]):
        require(sum(u).bit_length() <= 200_000, "too_large", "the exact weights grow too long")
        edges = [edge(column, u) for column in matrix]
        require(edges[j] == max(edges), reason, f"the edge of step {t} is not the largest")
        require(quotient(edges[j], sum(u), floor.bits) > floor, reason, f"the edge of step {t} is too small")
        ties[t] = [other for other, e in enumerate(edges) if e == edges[j] and other != j]
        masses = {sign: mass(matrix[j], u, sign) for sign in (1, -1)}
        u = [x * masses[-s] for s, x in zip(matrix[j], u, strict=True)]
        common = gcd(*u)
        u = [x // common for x in u]

    bits = floor.bits + 2 * len(chosen) + sum(counts).bit_length()
    w, floor, one = [quotient(x, sum(u), bits) for x in u], enclose(floor, bits), enclose(1, bits)
    for t, j in enumerate(chosen[exact_steps:], exact_steps):
        ties[t] = [other for other, lead in least_leads(matrix, j, w).items() if lead <= 0]
        best = all(structural_tie(matrix, counts, set(chosen[:t]), j, other) for other in ties[t])
        require(best, reason, f"the edge of step {t} is not shown to be the largest")
        masses = {sign: mass(matrix[j], w, sign) for sign in (1, -1)}
        require(masses[1] - masses[-1] > floor, reason, f"the edge of step {t} is too small")
        factors = {sign: one / (masses[sign] + masses[sign]) for sign in masses}
        w = [x * factors[s] for s, x in zip(matrix[j], w, strict=True)]
    return w, {t: others for t, others in ties.items() if others}


def breaks_to_smallest(chosen: list[int], ties: Ties) -> bool:
    return all(chosen[t] < min(others) for t, others in ties.items())
