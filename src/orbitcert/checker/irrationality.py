"""Shows that log c_A / log c_B is irrational, by a size that is not in proportion to the logarithms."""

from fractions import Fraction

from .algebra import height, multiply
from .answer import afford, require
from .intervals import Interval, enclose, span
from .shapes import Record


def valuation(n: int, prime: int) -> int:
    exponent = 0
    while n % prime == 0:
        n, exponent = n // prime, exponent + 1
    return exponent


def largest_conjugate(g: list[int], squarings: int) -> Interval:
    """The logarithm to base 2 of the largest modulus of a root of g, times 2^squarings."""
    for _ in range(squarings):
        afford(len(g) ** 2, height(g), "squaring the roots")
        g = multiply(g, [a * (-1) ** i for i, a in enumerate(g)])[::2]
    d = len(g) - 1
    e = max(Fraction(g[d - i].bit_length() - g[d].bit_length(), i) for i in range(1, d + 1) if g[d - i])
    return span(e - 1 - d.bit_length(), e + 2)


def size(g: list[int], witness: Record) -> Interval:
    """g is irreducible and has a positive root, so neither end coefficient is 0."""
    p = witness.parameter
    if witness.size == "norm":
        require(p > 1 and all(p % q for q in range(2, p)), "irrational_ratio", "`parameter` is not prime")
        return enclose(Fraction(valuation(g[0], p) - valuation(g[-1], p), len(g) - 1))
    require(p <= 10, "too_large", "the roots are squared over 10 times")
    return largest_conjugate(g if witness.size == "largest_conjugate" else g[::-1], p)


def confirm_irrational(witness: Record, polynomials: list[list[int]], logs: list[Interval]) -> None:
    size_a, size_b = (size(g, witness) for g in polynomials)
    differ = abs(size_a * logs[1] - size_b * logs[0]) > 0
    require(differ, "irrational_ratio", "the sizes may be in proportion to the logarithms of the rates")
