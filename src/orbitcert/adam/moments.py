"""The limit cycles of both moments."""

from collections.abc import Sequence

from flint import arb, ctx, fmpq

from orbitcert.adam.artifacts import LimitCycle, Moments
from orbitcert.adam.averages import balls, cycle_start, limit_cycle
from orbitcert.adam.instance import Adam
from orbitcert.adam.precision import bits_for
from orbitcert.exact.enclosure import PLACES, enclose

# A cycle is written out if the denominator of beta^P is short, and the cycle as a whole is too.
MAX_POWER_BITS = 128
MAX_CYCLE_BITS = 65_536


def run(adam: Adam) -> Moments:
    with ctx.workprec(bits_for(adam, PLACES, arb(1), "limit_cycles")):
        return Moments(_describe(adam.gradients, adam.beta1), _describe(adam.squares(), adam.beta2))


def _describe(inputs: Sequence[fmpq], beta: fmpq) -> LimitCycle:
    return LimitCycle(enclose(cycle_start(balls(inputs), arb(beta))), _exact_if_short(inputs, beta))


def _exact_if_short(inputs: Sequence[fmpq], beta: fmpq) -> list[fmpq] | None:
    if len(inputs) * (beta.q.bit_length() - 1) > MAX_POWER_BITS:
        return None
    cycle = limit_cycle(inputs, beta)
    return cycle if sum(x.height_bits() + 1 for x in cycle) <= MAX_CYCLE_BITS else None
