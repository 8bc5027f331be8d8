"""A model's exact cycle, its floor, and the minimal polynomial of its rate."""

from fractions import Fraction

from . import algebra
from .algebra import Element, divides, elements, evaluate, height, irreducible, isolate
from .answer import afford, require
from .boosting import edge
from .intervals import Interval, all_within, enclose
from .linear import transpose
from .model import Model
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
        """μ, once the root is shown to be the least edge. `isolate` shows that there is one such root."""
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


def confirm_minimal_polynomial(cycle: Cycle, spectrum: Record) -> None:
    """A root of h in the interval is an eigenvalue, so it is the rate; and it is a root of g."""
    name, g, h = "minimal_polynomial", spectrum.minimal_polynomial, elements(spectrum.factor, cycle.modulus)
    crosses = algebra.changes_sign([x.at(cycle.theta) for x in h], spectrum.rate)
    require(crosses and h[-1] == 1, name, "`factor` is not monic with a root in `rate`")
    require(divides(h, g), name, "`factor` does not divide it")
    require(irreducible(g), name, "it is reducible")
    require(spectrum.norm == Fraction((-1) ** (len(g) - 1) * g[0], g[-1]), name, "`norm` is not its norm")
    eigenvalues = algebra.characteristic(cycle.exact_jacobian())
    require(divides(h, eigenvalues), name, "`factor` does not divide the characteristic polynomial")
