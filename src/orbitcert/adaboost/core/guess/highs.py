"""Optimal strategies of a large game. HiGHS finds their supports in floats, and FLINT their exact values.

With E the matrix that has 1 where a column is wrong and 0 elsewhere, the program is: minimize sum(y)
subject to Eᵀy ≥ 1 and y ≥ 0. It holds only those rows and columns of E that have been seen to matter.
"""

import highspy
import numpy as np
from flint import fmpq, fmpq_mat

from orbitcert.adaboost.core.columns import Columns
from orbitcert.adaboost.core.floats import ArrayColumns, FloatColumns, Floats

BATCH = 200  # the most rows, and the most columns, that are added in one round
TOLERANCE = 1e-9
INTERIOR_ENTRIES = 50_000  # past this, interior points find a first basis sooner than the simplex method
MAX_FIRST = 2_000  # rows and columns of the first working set, which bounds the work of interior points
MAX_BOOSTED_EDGES = 2 * 10**8  # that are computed to find that set
MAX_EFFORT = 10**10  # simplex steps times nonzero entries: unlike time, it is the same on every machine


def optimal_strategies(columns: Columns) -> tuple[list[fmpq], list[fmpq]] | None:
    """Weights on the rows and on the columns, or None at the limit of effort. No column may be perfect."""
    if not isinstance(columns, FloatColumns):
        columns = ArrayColumns(columns.submatrix(range(columns.width)))
    program, effort = Program(columns), 0
    new_rows, new_columns = _seen_by_boosting(columns)
    while new_rows or new_columns:
        program.add_rows(new_rows)
        program.add_columns(new_columns)
        effort += program.solve(MAX_EFFORT - effort)
        if effort > MAX_EFFORT or program.highs.getModelStatus() != highspy.HighsModelStatus.kOptimal:
            return None
        weights, row_errors, error = program.solution()
        new_columns = _violators(columns.rough_edges(weights), 1 - 2 * error, program.columns)
        new_rows = _violators(row_errors, error, program.rows)
    return program.exact_strategies()


def _seen_by_boosting(columns: FloatColumns) -> tuple[list[int], list[int]]:
    """The rows that keep weight in a short run of AdaBoost, and the columns that it chooses."""
    weights, chosen = np.full(columns.height, 1 / columns.height), set()
    for _ in range(min(columns.height, MAX_FIRST, 1 + MAX_BOOSTED_EDGES // columns.width)):
        chosen.add(j := int(columns.rough_edges(weights).argmax()))
        right = columns.block(np.array([j]))[0] > 0
        masses = np.where(right, weights[right].sum(), weights[~right].sum())
        weights = np.maximum(weights / (2 * masses), TOLERANCE**2)  # so that no mass underflows
    heaviest = np.argsort(weights, kind="stable")[-MAX_FIRST:].tolist()
    return sorted(i for i in heaviest if weights[i] > 0.01 / columns.height), sorted(chosen)


def _violators(values: Floats, bound: float, known: list[int]) -> list[int]:
    """The largest value above the bound in each stretch of indices, since neighbours tend to be alike."""
    values[known] = -np.inf
    stretches = np.array_split(np.arange(len(values)), min(BATCH, len(values)))
    largest = (int(stretch[values[stretch].argmax()]) for stretch in stretches)
    return [k for k in largest if values[k] > bound + TOLERANCE]


class Program:
    """A variable for each of `rows` and a constraint for each of `columns`."""

    def __init__(self, source: Columns) -> None:
        self.source, self.highs = source, highspy.Highs()  # type: ignore[no-untyped-call]
        self.rows: list[int] = []
        self.columns: list[int] = []
        self.wrong = np.zeros((0, source.height), dtype=bool)  # the working columns of E, each as a row
        self.highs.setOptionValue("output_flag", False)
        self.highs.setOptionValue("presolve", "off")
        self.highs.setOptionValue("primal_feasibility_tolerance", TOLERANCE)
        self.highs.setOptionValue("dual_feasibility_tolerance", TOLERANCE)

    def add_rows(self, rows: list[int]) -> None:
        for i in rows:
            entries = np.flatnonzero(self.wrong[:, i])
            self.highs.addCol(1, 0, highspy.kHighsInf, len(entries), entries, np.ones(len(entries)))
            self.rows.append(i)

    def add_columns(self, columns: list[int]) -> None:
        for j in columns:
            wrong = np.array(self.source.signs(j)) < 0
            if not wrong[self.rows].any():  # or the constraint could not be met
                self.add_rows([int(wrong.argmax())])
            entries = np.flatnonzero(wrong[self.rows])
            self.highs.addRow(1, highspy.kHighsInf, len(entries), entries, np.ones(len(entries)))
            self.wrong = np.vstack([self.wrong, wrong])
            self.columns.append(j)

    def solve(self, most: int) -> int:
        """Returns the effort, which ends near `most`."""
        entries = self.highs.getNumNz()
        interior = entries > INTERIOR_ENTRIES and not self.highs.getBasis().valid
        self.highs.setOptionValue("solver", "ipm" if interior else "simplex")
        self.highs.setOptionValue("simplex_iteration_limit", min(most // entries, 10**9))
        self.highs.run()
        return self.highs.getInfo().simplex_iteration_count * entries

    def solution(self) -> tuple[Floats, Floats, float]:
        """Weights on all rows, the share of the vote that is wrong on each, and the working game's error."""
        solution, error = self.highs.getSolution(), 1 / self.highs.getObjectiveValue()
        weights = np.zeros(self.source.height)
        weights[self.rows] = np.array(solution.col_value) * error
        votes = (x * error * wrong for x, wrong in zip(solution.row_dual, self.wrong, strict=True) if x)
        return weights, sum(votes, np.zeros(self.source.height)), error

    def exact_strategies(self) -> tuple[list[fmpq], list[fmpq]] | None:
        basis, basic = self.highs.getBasis(), highspy.HighsBasisStatus.kBasic
        rows = [i for i, status in zip(self.rows, basis.col_status, strict=True) if status == basic]
        tight = [k for k, status in enumerate(basis.row_status) if status != basic]
        square = fmpq_mat(self.wrong[np.ix_(tight, rows)].astype(int).tolist())
        try:
            on_rows = _equalizing(square, rows, self.source.height)
            on_columns = _equalizing(square.transpose(), [self.columns[k] for k in tight], self.source.width)
        except ZeroDivisionError:  # the basis was regular only in floats
            return None
        return on_rows, on_columns


def _equalizing(square: fmpq_mat, places: list[int], length: int) -> list[fmpq]:
    """The vector of sum 1, zero outside `places`, that `square` maps to a constant one."""
    values = square.solve(fmpq_mat([[1]] * len(places))).entries()
    size, vector = sum(values, fmpq(0)), [fmpq(0)] * length
    for place, value in zip(places, values, strict=True):
        vector[place] = value / size
    return vector
