"""Stage `cycle`: each branch map has an exact fixed point, and the two cycles have one least edge."""

from flint import fmpz_poly

from orbitcert.adaboost.artifacts import (
    BranchMaps,
    Chart,
    Cycle,
    Elimination,
    FixedPoint,
    Model,
    Sighting,
    Tail,
    Words,
)
from orbitcert.adaboost.gadgetwise import for_both
from orbitcert.adaboost.guess.elimination import eliminate
from orbitcert.adaboost.guess.number_field import recognize
from orbitcert.adaboost.instance import Product
from orbitcert.adaboost.model import lift, run_word, word_edges
from orbitcert.exact.balls import require_less, show, sign
from orbitcert.exact.enclosure import enclose
from orbitcert.exact.field import Algebraic, NumberField, Root, evaluate
from orbitcert.exact.polynomials import norm_factors
from orbitcert.verdict import Refuted, Undecided

FLOOR_PLACES = 80


def run(instance: Product, words: Words, branch_maps: BranchMaps) -> Cycle:
    eliminations = for_both(eliminate, branch_maps.gadgets, branch_maps.notes)
    found = for_both(find_fixed_point, words.gadgets, branch_maps.gadgets, words.notes, eliminations)
    floor = common_floor(found.A[1], found.B[1])
    return Cycle(for_both(lambda pair: pair[0], found), floor, eliminations)


def find_fixed_point(
    tail: Tail, chart: Chart, sighting: Sighting, elimination: Elimination | None
) -> tuple[FixedPoint, Algebraic]:
    hints = [fmpz_poly(factor.polynomial) for factor in elimination.resultant] if elimination else []
    return prove_fixed_point(tail.model, chart, *recognize(tail.model, chart, sighting.point, hints))


def prove_fixed_point(
    model: Model, chart: Chart, root: Root, point: list[Algebraic]
) -> tuple[FixedPoint, Algebraic]:
    """Run the word exactly in the field. Returns the evidence and the least edge."""
    if not root.is_isolated():
        raise Undecided("exact_cycle", "the field's generator is not isolated by its interval")
    weights = lift(model, chart, point)
    for k, weight in enumerate(weights):
        if sign(weight.ball()) != int(k not in chart.vanishing):
            raise Undecided(
                "exact_cycle", f"class {k + 1} of rows would have the weight {show(weight.ball())}"
            )
    *states, image = run_word(model, weights)
    if image != weights:
        raise Refuted("exact_cycle", "the proposed point is not fixed by the branch map")
    edges = word_edges(model, states)
    floor = min(edges, key=lambda edge: edge.ball().mid())
    require_less(0, floor.ball(), "exact_cycle", "a positive least edge")
    for edge in edges:
        if edge != floor:
            require_less(floor.ball(), edge.ball(), "exact_cycle", "the least edge")
    evidence = FixedPoint(
        field=root,
        point=[x.record() for x in point],
        inverses=[(1 / (1 - edge * edge)).record() for edge in edges],
        floor_steps=[t for t, edge in enumerate(edges) if edge == floor],
        weights=[enclose(weight.ball()) for weight in weights],
        edges=[enclose(edge.ball()) for edge in edges],
    )
    return evidence, floor


def common_floor(a: Algebraic, b: Algebraic) -> Root:
    """Two numbers of different fields are equal if they are the one root of a polynomial in an interval."""
    [polynomial] = norm_factors([a * -1, a.field(1)])
    floor = Root(polynomial.coeffs(), enclose(a.ball(), FLOOR_PLACES))
    if evaluate(floor.polynomial, b) != 0 or sign(a.ball() - b.ball()) in (1, -1):
        raise Refuted("common_floor", f"the least edges differ: {show(a.ball())} and {show(b.ball())}")
    if not (floor.is_isolated() and b.ball() in floor.interval):
        raise Undecided(
            "common_floor", "the least edges are roots of one polynomial, too close to tell apart"
        )
    return floor


def exact_point(fixed: FixedPoint) -> list[Algebraic]:
    return list(map(NumberField(fixed.field), fixed.point))
