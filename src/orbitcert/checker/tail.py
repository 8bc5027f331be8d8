"""What holds of one model near its cycle: the exact cycle, the rate, the sector and the lock."""

from fractions import Fraction
from typing import Any

from .algebra import (
    Element,
    changes_sign,
    characteristic,
    divides,
    elements,
    evaluate,
    height,
    irreducible,
    isolate,
)
from .answer import afford, require
from .boosting import Columns, edge, least_leads, mass
from .intervals import (
    Interval,
    all_within,
    dot,
    enclose,
    left_inverse,
    norm,
    norm_below,
    product,
    span,
    transpose,
)
from .model import Frame, Model
from .shapes import Record


class Cycle:
    """The fixed point w*, and the first derivatives there."""

    def __init__(self, model: Model, vanishing: list[int], claim: Record) -> None:
        name, n = "exact_cycle", len(model.free)
        self.model, self.modulus = model, claim.field.polynomial
        sizes = len(claim.point) == n and len(claim.inverses) == len(model.word)
        require(sizes, name, "`point` or `inverses` has the wrong length")
        longest = max(height([x.denominator, *x.numerator]) for x in claim.point + claim.inverses)
        bits = longest + len(self.modulus) * height([0, *self.modulus]) // 4
        afford(len(self.modulus) ** 2 * len(model.word) * len(model.classes) ** 2, bits, "this field")
        self.theta = isolate(claim.field, name)
        point = elements(claim.point, self.modulus)

        # Each step keeps its column, its edge, the factor for either sign, and the weights after it.
        self.steps: list[tuple[list[int], Element, dict[int, Element], list[Element]]] = []
        w = fixed = model.fill(point, Element([1], 2, self.modulus))
        for j, inverse in zip(model.word, elements(claim.inverses, self.modulus), strict=True):
            e = edge(model.columns[j], w)
            factors = {s: (1 - s * e) * inverse for s in (1, -1)}  # 1 / (1 + s·e)
            require(factors[1] * (1 + e) == 1, name, "an element of `inverses` is not 1 / (1 - e^2)")
            w = [x * factors[s] for s, x in zip(model.columns[j], w, strict=True)]
            self.steps.append((model.columns[j], e, factors, w))
        require(model.permute(w) == fixed, name, "the branch map does not fix `point`")
        zeros = [k for k in model.classes if fixed[k] == 0]
        invariant = vanishing == zeros == sorted(model.sigma[k] for k in zeros)
        require(invariant, name, "`vanishing` does not list the classes of weight 0")

        self.point = [x.at(self.theta) for x in point]
        runs = [model.expand(self.point, [enclose(int(i == j)) for j in range(n)], name) for i in range(n)]
        self.jacobian = transpose([run.image[1] for run in runs])
        self.gradients = transpose([[e.c1 for e in run.edges] for run in runs])
        self.edges = [e.c0 for e in runs[0].edges]
        enclosed = all_within(runs[0].weights[0][0], claim.weights) and all_within(self.edges, claim.edges)
        require(enclosed, name, "`weights` or `edges` does not enclose its values")

    def floor(self, floor_steps: list[int], root: Record) -> Interval:
        """μ, once the root is shown to be the least edge. That there is one such root is shown elsewhere."""
        name, exact = "exact_cycle", [e for _, e, _, _ in self.steps]
        first = floor_steps[0] if floor_steps and floor_steps[0] < len(exact) else 0
        mu = self.edges[first]
        least = all(t in floor_steps or e > mu for t, e in enumerate(self.edges))
        equal = floor_steps == [t for t, e in enumerate(exact) if e == exact[first]]
        require(least and equal and mu > 0, name, "`floor_steps` are not the steps of least, positive edge")
        same = evaluate(root.polynomial, exact[first]) == 0 and mu.within(root.interval)
        require(same, "common_floor", "the least edge is not the root `floor`")
        return mu

    def exact_jacobian(self) -> list[list[Element]]:
        """From w′ = w / (1 + s·e) follows dw′ = (dw − s·w′·de) / (1 + s·e)."""
        n, columns = len(self.point), []
        for i in range(n):
            unit = [Element([int(i == j)], 1, self.modulus) for j in range(n)]
            dw = self.model.fill(unit, Element([], 1, self.modulus))
            for column, _, factors, after in self.steps:
                de = edge(column, dw)
                dw = [(d - w * de * s) * factors[s] for s, d, w in zip(column, dw, after, strict=True)]
            columns.append(self.model.image(dw))
        return transpose(columns)


class Sector:
    """The hypotheses `dominant_rate` and `invariant_sector`, and the enclosures that the lock needs."""

    def __init__(self, cycle: Cycle, spectrum: Record, claim: Record) -> None:
        self.cycle, self.model, self.r, self.rho = cycle, cycle.model, claim.radius, claim.slope
        n = len(cycle.point)
        square = all(len(m) == n for m in [spectrum.basis, spectrum.jacobian, *spectrum.basis])
        require(square, "dominant_rate", "`basis` or `jacobian` has the wrong size")
        self.basis = [[enclose(x) for x in row] for row in spectrum.basis]
        self.inverse = left_inverse(self.basis, "dominant_rate")
        self.confirm_blocks(spectrum)

        name, r, rho = "invariant_sector", self.r, self.rho
        require(r > 0 and 0 < rho <= 1, name, "`radius` or `slope` is out of range")
        cone = [enclose(1)] + [span(-rho, rho)] * (n - 1)
        d = [dot(row, cone) for row in self.basis]
        base = [w + span(Fraction(0), r) * step for w, step in zip(cycle.point, d, strict=True)]
        self.expansion = run = self.model.expand(base, d, name)
        require(all_within(run.weights[0][0], claim.box), name, "`box` does not cover the sector")
        bounded = claim.least_mass > 0 and all(m >= claim.least_mass for m in run.masses)
        require(bounded, name, "`least_mass` is not a positive bound on the masses")
        remainder = norm(dot(row, run.image[2]) for row in self.inverse)
        require(remainder <= claim.remainder, name, "`remainder` does not bound the Taylor remainder")
        m, big_m, error = (
            claim.contraction.lower,
            claim.contraction.upper,
            spectrum.coupling + r * claim.remainder,
        )
        contracts = 0 < m <= spectrum.rate.lower - error and spectrum.rate.upper + error <= big_m < 1
        require(contracts, name, "`contraction` does not bound x'/x inside (0, 1)")
        narrows = (error + spectrum.lesser * rho) / m <= claim.image_slope <= rho
        require(narrows, name, "`image_slope` does not keep the image in the sector")

    def confirm_blocks(self, spectrum: Record) -> None:
        name, jacobian = "dominant_rate", self.cycle.jacobian
        alpha, delta, rate = spectrum.lesser, spectrum.coupling, spectrum.rate
        enclosed = all(map(all_within, jacobian, spectrum.jacobian))
        require(enclosed, name, "`jacobian` does not enclose the Jacobian")
        (a, *b), *rows = product(self.inverse, product(jacobian, self.basis))
        e, d = [row[0] for row in rows], [row[1:] for row in rows]
        require(delta > 0 and norm(b) <= delta and norm(e) <= delta, name, "`coupling` is too small")
        require(alpha >= 0 and norm_below(d, alpha), name, "`lesser` is too small")
        apart = (a + span(-delta, delta)).within(rate) and alpha + delta < rate.lower and rate.upper < 1
        require(apart, name, "`rate` does not isolate a dominant eigenvalue below 1")

    def confirm_edges(self, mu: Interval, floor_steps: list[int], claim: Record) -> None:
        """The hypothesis `edges_above_floor`."""
        name, edges = "edges_above_floor", self.expansion.edges
        others = [e.c0 - mu for t, e in enumerate(edges) if t not in floor_steps]
        bounded = not others if claim.surplus is None else bool(others) and claim.surplus > 0
        require(bounded and all(e >= claim.surplus for e in others), name, "`surplus` is no positive bound")
        for t in floor_steps:
            along, *across = (dot(self.cycle.gradients[t], column) for column in transpose(self.basis))
            spread = self.rho * norm(across) + self.r * abs(edges[t].c2)
            grows = claim.growth.lower > 0 and all((along + spread * s).within(claim.growth) for s in (1, -1))
            require(grows, name, "`growth` does not bound a floor step's surplus")

    def leads_by(self, gap: Any, gadget: Columns, phases: list[Frame]) -> bool:
        """Whether the word's column leads all others by `gap` > 0, on the sector and in every phase."""
        if gap is None or gap <= 0:
            return False
        shares = [span(share.lower, share.upper) for share in phases[0].shares]
        for frame in phases:
            for j, (merged, _, _) in zip(self.model.word, self.expansion.weights, strict=True):
                w = [share * merged[k] for share, k in zip(shares, frame.classes, strict=True)]
                if min(least_leads(gadget, frame.columns[j], w).values(), default=0) < enclose(gap).hi:
                    return False
        return True

    def confirm_entry(self, frame: Frame, w: list[Interval], claimed_x: Record) -> None:
        """For weights on the gadget whose merged weights are on the chart."""
        merged = [mass(frame.classes, w, k) for k in self.model.classes]
        offset = [enclose(merged[k]) - x for k, x in zip(self.model.free, self.cycle.point, strict=True)]
        x, *y = (dot(row, offset) for row in self.inverse)
        inside = 0 < x < self.r and norm(y) < self.rho * x and x.within(claimed_x)
        require(inside, "enters_sector", "the state after `steps` steps is not in the sector at `x`")
        shares = [
            x / merged[k] if frame.classes.count(k) > 1 else enclose(1)
            for x, k in zip(w, frame.classes, strict=True)
        ]
        require(all_within(shares, frame.shares), "enters_sector", "a row's share is not in `shares`")


def confirm_minimal_polynomial(cycle: Cycle, spectrum: Record) -> None:
    """A root of h in the interval is an eigenvalue, so it is the rate; and it is a root of g."""
    name, g, h = "minimal_polynomial", spectrum.minimal_polynomial, elements(spectrum.factor, cycle.modulus)
    crosses = changes_sign([x.at(cycle.theta) for x in h], spectrum.rate)
    require(crosses and h[-1] == 1, name, "`factor` is not monic with a root in `rate`")
    require(divides(h, g), name, "`factor` does not divide it")
    require(irreducible(g), name, "it is reducible")
    require(spectrum.norm == Fraction((-1) ** (len(g) - 1) * g[0], g[-1]), name, "`norm` is not its norm")
    eigenvalues = characteristic(cycle.exact_jacobian())
    require(divides(h, eigenvalues), name, "`factor` does not divide the characteristic polynomial")
