"""The inequalities that depend on a gadget's basis, sector and shares, once more in mpmath's intervals.

A mutant that changes one of those witnesses may be another valid proof. This shows so without the checker.
"""

from fractions import Fraction
from itertools import combinations, permutations
from math import prod
from operator import gt

from checker.forgery import Forgery
from mpmath import iv

iv.prec = 5000  # enough for the trap of `eleven_steps`


def number(text):
    return iv.mpf(Fraction(text).numerator) / Fraction(text).denominator


def hull(ends):
    return iv.mpf([number(ends["lower"]).a, number(ends["upper"]).b])


def below(x, y) -> bool:
    return iv.mpf(x).b < iv.mpf(y).a


def inside(x, ends) -> bool:
    return below(number(ends["lower"]), x) and below(x, number(ends["upper"]))


def length(vector):
    return iv.sqrt(sum((x**2 for x in vector), iv.mpf(0)))


def det(rows):
    def sign(order):
        return (-1) ** sum(a > b for a, b in combinations(order, 2))

    return sum(
        sign(p) * prod(row[j] for row, j in zip(rows, p, strict=True)) for p in permutations(range(len(rows)))
    )


def inner(left, right):
    return sum(x * y for x, y in zip(left, right, strict=True))


class Reference:
    def __init__(self, bundle: Forgery, name: str) -> None:
        stages = ["instance", "words", "branch_maps", "cycle", "spectrum", "sectors", "lock", "start"]
        self.gadget, words, self.chart, self.cycle, self.spectrum, self.sector, self.lock, start = (
            bundle[f"{stage}.gadgets.{name}"] for stage in stages
        )
        self.model, self.negated = words["model"], bundle["negated.gadgets"]
        self.negated = self.negated and self.negated[name]
        self.branches = list(zip(words["branches"], self.lock["gaps"], start, strict=False))
        self.matrix = [[int(s) for s in row] for row in self.gadget["matrix"]]
        self.floor = hull(bundle["cycle.floor.interval"])
        if trap := self.cycle["trap"]:
            self.point = [number(z) + number(trap["error"]) * iv.mpf([-1, 1]) for z in trap["centre"]]
        else:
            theta = hull(self.cycle["field"]["interval"])
            self.point = [
                sum((int(a) * theta**i for i, a in enumerate(x["numerator"])), iv.mpf(0))
                / int(x["denominator"])
                for x in self.cycle["point"]
            ]
        self.basis = [[number(x) for x in row] for row in self.spectrum["basis"]]
        self.inverse = iv.inverse(iv.matrix(self.basis)).tolist()
        self.r, self.rho = number(self.sector["radius"]), number(self.sector["slope"])
        d = [row[0] + sum(x * self.rho * iv.mpf([-1, 1]) for x in row[1:]) for row in self.basis]
        self.over_sector = self.run(
            [w + iv.mpf([0, 1]) * self.r * x for w, x in zip(self.point, d, strict=True)], d
        )
        self.at_cycle = [self.run(self.point, column) for column in zip(*self.basis, strict=True)]

    def run(self, base, direction):
        """The series of the weights before each step, of each edge, and of the image in (x, y)."""
        rows, free = self.model["matrix"], self.chart["free"]
        closing = self.model["column_symmetry"].index(self.model["word"][-1])
        w = {k: [x, d, iv.mpf(0)] for k, x, d in zip(free, base, direction, strict=True)}
        for pivot in self.chart["pivots"]:
            alike = [k for k in free if rows[k][closing] == rows[pivot][closing]]
            w[pivot] = [iv.mpf(0.5 * (n == 0)) - sum(w[k][n] for k in alike) for n in range(3)]
        states, edges = [], []
        for j in self.model["word"]:
            states.append([w[k][0] for k in range(len(rows))])
            m = {s: [sum(w[k][n] for k in w if rows[k][j] == s) for n in range(3)] for s in (1, -1)}
            assert all(below(number(self.sector["least_mass"]), m[s][0]) for s in m)
            edges.append([m[1][n] - m[-1][n] for n in range(3)])
            for k in w:
                m0, m1, m2 = m[rows[k][j]]
                f = [1 / (2 * m0)]
                f += [-m1 * f[0] / m0]
                f += [-(m1 * f[1] + m2 * f[0]) / m0]
                w[k] = [inner(w[k][: n + 1], f[n::-1]) for n in range(3)]
        image = [w[self.model["row_symmetry"][k]] for k in free]
        return states, edges, [self.coordinates([x[n] for x in image]) for n in range(3)]

    def coordinates(self, vector):
        return [inner(row, vector) for row in self.inverse]

    def frame(self, branch, phase):
        classes, columns = branch["frame"]["classes"], branch["frame"]["columns"]
        for _ in range(phase):
            classes = [self.model["row_symmetry"].index(k) for k in classes]
            columns = [columns[j] for j in self.model["column_symmetry"]]
        return classes, columns

    def assert_blocks(self) -> None:
        (a, *e), *rest = (image[1] for _, _, image in self.at_cycle)  # the columns of V⁻¹KV
        delta, alpha = number(self.spectrum["coupling"]), number(self.spectrum["lesser"])
        assert below(length(e), delta) and below(length(column[0] for column in rest), delta)
        assert inside(a + delta * iv.mpf([-1, 1]), self.spectrum["rate"])
        slack = [[alpha**2 * (u is v) - inner(u[1:], v[1:]) for u in rest] for v in rest]
        assert all(below(0, det([row[:n] for row in slack[:n]])) for n in range(1, len(slack) + 1))

    def assert_sector(self) -> None:
        states, edges, image = self.over_sector
        assert all(map(inside, states[0], self.sector["box"]))
        assert below(length(image[2]), number(self.sector["remainder"]))
        for t, edge in enumerate(edges):
            along, *across = (run[1][t][1] for run in self.at_cycle)
            growth = along + (self.rho * length(across) + self.r * abs(edge[2])) * iv.mpf([-1, 1])
            if t in self.cycle["floor_steps"]:
                assert inside(growth, self.lock["growth"])
            else:
                assert below(number(self.lock["surplus"]), edge[0] - self.floor)

    def assert_leads(self, branch, gap, negated=False) -> None:
        columns = set(zip(*self.matrix, strict=True))
        negations = {tuple(-x for x in column) for column in columns if negated}
        columns |= {n for n in negations if all(any(map(gt, n, column)) for column in columns)}
        shares, phase = list(map(hull, branch["frame"]["shares"])), 0
        while phase == 0 or self.frame(branch, phase) != self.frame(branch, 0):
            classes, places = self.frame(branch, phase)
            for j, state in zip(self.model["word"], self.over_sector[0], strict=True):
                w = [share * state[k] for share, k in zip(shares, classes, strict=True)]
                chosen = tuple(row[places[j]] for row in self.matrix)
                for rival in columns - {chosen}:
                    assert below(number(gap), inner(w, [a - b for a, b in zip(chosen, rival, strict=True)]))
            phase += 1

    def assert_entry(self, branch, entry) -> None:
        words = (entry["steps"] - len(branch["prefix"])) // len(self.model["word"])
        tail = [self.frame(branch, q)[1][j] for q in range(words) for j in self.model["word"]]
        w = [number(count) / sum(map(int, self.gadget["counts"])) for count in self.gadget["counts"]]
        for j in branch["prefix"] + tail:
            e = inner(w, [row[j] for row in self.matrix])
            assert below(self.floor, e)
            w = [x / (1 + e * row[j]) for x, row in zip(w, self.matrix, strict=True)]
        classes = self.frame(branch, words)[0]
        merged = [inner(w, [int(k == c) for c in classes]) for k in self.chart["free"]]
        x, *y = self.coordinates([a - b for a, b in zip(merged, self.point, strict=True)])
        assert below(0, x) and below(x, self.r) and below(length(y), self.rho * x) and inside(x, entry["x"])

    def assert_trap(self, trap) -> None:
        centre = list(map(number, trap["centre"]))
        _, _, (image, _, _) = self.run(centre, [iv.mpf(0)] * len(centre))
        step = length(a - b for a, b in zip(image, self.coordinates(centre), strict=True))
        room = 1 - number(self.spectrum["rate"]["upper"]) - number(self.spectrum["coupling"])
        assert below(length(x for row in self.basis for x in row) * step, room * number(trap["error"]))

    def assert_all(self) -> None:
        if self.cycle["trap"]:
            self.assert_trap(self.cycle["trap"])
        self.assert_blocks()
        self.assert_sector()
        for branch, gap, entry in self.branches:
            self.assert_leads(branch, gap)
            self.assert_entry(branch, entry)
        if self.negated:
            self.assert_leads(self.branches[0][0], self.negated["gap"], negated=True)
