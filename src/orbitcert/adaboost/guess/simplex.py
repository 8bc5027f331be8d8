"""Optimal strategies of a matrix game, by the simplex method in rationals."""

from flint import fmpq

from orbitcert.adaboost.matrix import Matrix


def optimal_strategies(matrix: Matrix) -> tuple[list[fmpq], list[fmpq]]:
    """Weights on the rows that minimize the largest edge, and on the columns that maximize the margin."""
    m, n = len(matrix), len(matrix[0])
    # Adding 2 makes the game positive: maximize sum(y) subject to (matrix + 2)ᵀ y ≤ 1 and y ≥ 0.
    tableau = [
        [*(fmpq(row[j] + 2) for row in matrix), *(fmpq(int(k == j)) for k in range(n)), fmpq(1)]
        for j in range(n)
    ]
    tableau.append([fmpq(-1)] * m + [fmpq(0)] * (n + 1))
    basis = list(range(m, m + n))
    # Bland's rule, the smallest index each time, cannot loop.
    while (new := next((k for k, cost in enumerate(tableau[n]) if cost < 0), None)) is not None:
        *_, old = min((row[-1] / row[new], basis[j], j) for j, row in enumerate(tableau[:n]) if row[new] > 0)
        pivot = [entry / tableau[old][new] for entry in tableau[old]]
        tableau = [[a - row[new] * b for a, b in zip(row, pivot, strict=True)] for row in tableau]
        tableau[old], basis[old] = pivot, new
    objective = tableau[n][-1]
    y = {k: row[-1] for k, row in zip(basis, tableau, strict=False)}
    return [y.get(i, fmpq(0)) / objective for i in range(m)], [c / objective for c in tableau[n][m:-1]]
