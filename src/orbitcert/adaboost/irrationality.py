"""Whether log a / log b is irrational, for two rates a and b.

A *size* of an algebraic number depends only on its minimal polynomial and has size(xⁿ) = n size(x).
If aᵐ = bⁿ, then size(a) log b = size(b) log a; so one size that breaks this equation is a proof.
"""

from collections.abc import Iterator
from fractions import Fraction
from typing import Any

from flint import arb, fmpq, fmpz, fmpz_poly

from orbitcert.adaboost.artifacts import Irrationality, Linearization
from orbitcert.exact.balls import between, midpoint, show, sign
from orbitcert.exact.polynomials import raise_roots
from orbitcert.verdict import Refuted, Undecided

MAX_PRIME = 10_000
MAX_SQUARINGS = 10
MAX_EXPONENT = 48
CLEAR = fmpq(1, 10**20)  # a determinant this far from zero is also nonzero in the checker's arithmetic


def prove_irrational(a: Linearization, b: Linearization, lengths: fmpq) -> Irrationality:
    """`lengths` is the ratio of the words' lengths, at which the rates per step are equal."""
    log_a, log_b = a.rate.ball().log(), b.rate.ball().log()
    ratio = _exact_ratio(a, b, log_a / log_b)
    rates = f"the rates are {show(a.rate.ball())} and {show(b.rate.ball())}"
    if ratio in (1, lengths):
        raise Refuted("distinct_rates", f"{rates}, exactly equal per {'word' if ratio == 1 else 'step'}")
    if ratio is not None:
        raise Refuted("irrational_ratio", f"{rates}, and the ratio of their logarithms is exactly {ratio}")
    for witness, size_a, size_b in _sizes(a, b):
        if sign(abs(size_a * log_b - size_b * log_a) - CLEAR) == 1:
            return witness
    raise Undecided("irrational_ratio", f"{rates}; neither their norms nor their conjugates tell them apart")


def _sizes(a: Linearization, b: Linearization) -> Iterator[tuple[Irrationality, arb, arb]]:
    norms = a.norm.p * a.norm.q * b.norm.p * b.norm.q
    for prime in range(2, MAX_PRIME if abs(norms) > 1 else 0):
        if norms % prime == 0 and fmpz(prime).is_prime():
            yield Irrationality("norm", prime), _mean_valuation(a, prime), _mean_valuation(b, prime)
    f, g = fmpz_poly(a.minimal_polynomial), fmpz_poly(b.minimal_polynomial)
    for k in range(MAX_SQUARINGS + 1):
        yield Irrationality("largest_conjugate", k), _log_radius(f.coeffs()), _log_radius(g.coeffs())
        reciprocal_f, reciprocal_g = f.coeffs()[::-1], g.coeffs()[::-1]
        yield Irrationality("smallest_conjugate", k), _log_radius(reciprocal_f), _log_radius(reciprocal_g)
        f, g = _square_roots(f), _square_roots(g)


def _mean_valuation(rate: Linearization, prime: int) -> arb:
    def order(n: fmpz) -> int:
        return next(k for k in range(n.bit_length() + 1) if n % prime ** (k + 1))

    return arb(order(rate.norm.p) - order(rate.norm.q)) / (len(rate.minimal_polynomial) - 1)


def _square_roots(f: fmpz_poly) -> fmpz_poly:
    """Graeffe's step: the polynomial whose roots are the squares of those of f."""
    even, odd = fmpz_poly(f.coeffs()[::2]), fmpz_poly(f.coeffs()[1::2])
    return even * even - odd * odd * fmpz_poly([0, 1])


def _log_radius(coefficients: list[fmpz]) -> arb:
    """log₂ of the largest modulus of a root, from the lengths of the coefficients."""
    lead, *rest = (c.bit_length() for c in reversed(coefficients))
    estimate = max(fmpq(bits - lead, i) for i, bits in enumerate(rest, 1) if bits)
    return between(estimate - 1 - len(rest).bit_length(), estimate + 2)


def _exact_ratio(a: Linearization, b: Linearization, ratio: arb) -> fmpq | None:
    """n/m, if aᵐ = bⁿ is proved for the small fraction nearest to `ratio`."""
    centre = midpoint(ratio)
    n, m = Fraction(int(centre.p), int(centre.q)).limit_denominator(MAX_EXPONENT).as_integer_ratio()
    if not 0 < n <= MAX_EXPONENT or sign(ratio * m - n) in (1, -1):
        return None
    both = raise_roots(fmpz_poly(a.minimal_polynomial), m) * raise_roots(fmpz_poly(b.minimal_polynomial), n)
    hull = (a.rate.ball() ** m).union(b.rate.ball() ** n)
    roots: list[Any] = both.complex_roots()  # distinct, each with its multiplicity
    near = [z for z, _ in roots if z.real.overlaps(hull) and z.imag.contains(0)]
    return fmpq(n, m) if len(near) == 1 else None
