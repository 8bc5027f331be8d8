"""Stage `spectrum`: each Jacobian has a dominant rate, and the rates' logarithms have an irrational ratio."""

from collections.abc import Sequence

from flint import acb_poly, arb, arb_mat, fmpq, fmpq_mat, fmpz_poly

from orbitcert.adaboost.artifacts import (
    BranchMaps,
    Chart,
    Cycle,
    FixedPoint,
    Linearization,
    Spectrum,
    Tail,
    Words,
)
from orbitcert.adaboost.cycle import exact_point
from orbitcert.adaboost.gadgetwise import for_both
from orbitcert.adaboost.guess.basis import adapted_basis
from orbitcert.adaboost.instance import Product
from orbitcert.adaboost.irrationality import prove_irrational
from orbitcert.adaboost.model import lift, run_word, word_edges
from orbitcert.exact.balls import norm, plus_or_minus, require_less, sign
from orbitcert.exact.dual import Dual
from orbitcert.exact.enclosure import Enclosure, enclose
from orbitcert.exact.field import Algebraic, changes_sign, evaluate
from orbitcert.exact.linear import cholesky, identity, lower_block
from orbitcert.exact.polynomials import (
    Polynomial,
    characteristic_polynomial,
    divide,
    gcd,
    norm_factors,
    repeated_part,
)
from orbitcert.verdict import Refuted, Undecided, Unproved

COUPLING = fmpq(1, 10**50)
RATE_PLACES = 48

ExactMatrix = Sequence[Sequence[Algebraic]]


def run(instance: Product, words: Words, branch_maps: BranchMaps, cycle: Cycle) -> Spectrum:
    found = for_both(linearize, words.gadgets, branch_maps.gadgets, cycle.gadgets)
    lengths = for_both(lambda tail: len(tail.model.word), words.gadgets)
    return Spectrum(found, prove_irrational(found.A, found.B, fmpq(lengths.A, lengths.B)))


def linearize(tail: Tail, chart: Chart, fixed: FixedPoint) -> Linearization:
    states = list(run_word(tail.model, lift(tail.model, chart, Dual.variables(exact_point(fixed)))))
    exact = [states[-1][k].gradient for k in chart.free]
    jacobian = arb_mat([[entry.ball() for entry in row] for row in exact])
    floor_edge = word_edges(tail.model, states)[fixed.floor_steps[0]]
    proposal = adapted_basis(jacobian, [slope.ball() for slope in floor_edge.gradient])
    if proposal is None:
        raise why_no_rate(characteristic_polynomial(exact))
    basis, lesser = proposal
    rate = prove_dominant(jacobian, arb_mat(fmpq_mat(basis)), lesser)
    factor, minimal = identify(exact, rate)
    return Linearization(
        jacobian=[[enclose(entry) for entry in row] for row in jacobian.tolist()],
        basis=basis,
        lesser=lesser,
        coupling=COUPLING,
        rate=rate,
        factor=[coefficient.record() for coefficient in factor],
        minimal_polynomial=minimal.coeffs(),
        norm=(-1) ** minimal.degree() * fmpq(minimal[0], minimal.leading_coefficient()),
    )


def prove_dominant(jacobian: arb_mat, basis: arb_mat, lesser: fmpq) -> Enclosure:
    """An interval in (0, 1) that holds one eigenvalue, simple and larger in modulus than all the others."""
    adapted = basis.inv(nonstop=True) * jacobian * basis
    for border in (adapted.tolist()[0][1:], adapted.transpose().tolist()[0][1:]):
        require_less(norm(border), COUPLING, "dominant_rate", "a nearly block-diagonal Jacobian")
    block = lower_block(adapted)
    if lesser < 0 or cholesky(identity(block.nrows()) * lesser**2 - block.transpose() * block) is None:
        raise Undecided("dominant_rate", f"the transverse block is not shown to have norm below {lesser}")
    require_less(0, adapted[0, 0], "dominant_rate", "a positive rate")
    rate = enclose(adapted[0, 0] + plus_or_minus(COUPLING), RATE_PLACES)
    require_less(lesser + COUPLING, rate.lower, "dominant_rate", "dominance")
    require_less(rate.upper, 1, "dominant_rate", "contraction")
    return rate


def identify(jacobian: ExactMatrix, rate: Enclosure) -> tuple[Polynomial, fmpz_poly]:
    """The minimal polynomials, over the field and over Q, of the one eigenvalue in `rate`.

    The first divides both the characteristic polynomial and the second, and changes sign on `rate`:
    so the eigenvalue is a root of both, not merely close to one.
    """
    for block in _diagonal_blocks(jacobian):
        characteristic = characteristic_polynomial(block)
        for minimal in norm_factors(characteristic) if _crosses(characteristic, rate) else []:
            if changes_sign(minimal, rate):
                field = characteristic[0].field
                factor = gcd([field(fmpq(c)) for c in minimal.coeffs()], characteristic)
                if _crosses(factor, rate):
                    return factor, minimal
    raise Undecided("dominant_rate", "the rate's minimal polynomial was not found")


def _crosses(polynomial: Polynomial, interval: Enclosure) -> bool:
    balls = [coefficient.ball() for coefficient in polynomial]
    return sign(evaluate(balls, arb(interval.lower)) * evaluate(balls, arb(interval.upper))) == -1


def _diagonal_blocks(matrix: ExactMatrix) -> list[ExactMatrix]:
    """The blocks of a block-triangular form. Their characteristic polynomials multiply to the whole's."""
    indices = range(len(matrix))
    reach = [{j for j in indices if j == i or matrix[i][j] != 0} for i in indices]
    for k in indices:
        reach = [targets | reach[k] if k in targets else targets for targets in reach]
    blocks = dict.fromkeys(tuple(j for j in indices if reach[j] == reach[i]) for i in indices)
    return [[[matrix[i][j] for j in block] for i in block] for block in blocks]


def why_no_rate(characteristic: Polynomial) -> Unproved:
    """A refutation if every eigenvalue is certainly unfit to be the rate."""
    repeated = repeated_part(characteristic)
    distinct = divide(characteristic, repeated)[0]
    simple = acb_poly([c.ball() for c in divide(distinct, gcd(repeated, distinct))[0]])
    try:
        roots = acb_poly([c.ball() for c in distinct]).roots(tol=1e-40)
    except ValueError:
        return Undecided("dominant_rate", "the eigenvalues could not be isolated")
    roots.sort(key=lambda z: -float(abs(z)))
    multiple = [simple(z) != 0 for z in roots]
    unfit = [
        twice or z.imag != 0 or z.real <= 0 or z.real >= 1 or any(abs(z) < abs(other) for other in roots)
        for z, twice in zip(roots, multiple, strict=True)
    ]
    listed = ", ".join(
        f"{complex(round(float(z.real), 8) + 0, round(float(z.imag), 8) + 0):.8g}".removesuffix("+0j")
        + " (repeated)" * twice
        for z, twice in zip(roots, multiple, strict=True)
    )
    reason = f"no simple eigenvalue in (0, 1) exceeds the others in modulus; they are about {listed}"
    return (Refuted if all(unfit) else Undecided)("dominant_rate", reason)
