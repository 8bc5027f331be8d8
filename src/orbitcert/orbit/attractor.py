"""Stage `attractor`: follow the orbit until it is provably in the basin of a cycle."""

from collections import deque
from collections.abc import Sequence
from itertools import islice

from flint import arb, ctx, fmpq

from orbitcert.exact.enclosure import round_up
from orbitcert.orbit.artifacts import Attractor
from orbitcert.orbit.basin import MAX_WORD, PRECISION, certify, least_radius, left_inverse, repeating_word
from orbitcert.orbit.guess import adapted_ball, settled_cycle
from orbitcert.orbit.instance import Single
from orbitcert.orbit.runs import Cycle, face_run
from orbitcert.orbit.sighting import describe, periodic_from
from orbitcert.orbit.steps import Orbit
from orbitcert.verdict import Undecided, Unproved

ACCURACY = 512
NARROW = fmpq(1, 10**35)  # about the width of the limit's enclosures
SETTLED, NEARLY_SETTLED = 1e-35, 1e-5


def run(instance: Single) -> Attractor:
    orbit = Orbit(instance.matrix, instance.counts, ACCURACY)
    states: deque[list[arb]] = deque(maxlen=MAX_WORD + 1)
    next_look, obstacle = 16, None
    with ctx.workprec(PRECISION):
        for count, step in enumerate(islice(orbit, instance.max_steps), 1):
            states.append(step.weights)
            last = count == instance.max_steps
            if orbit.ending or not (last or count == next_look):
                continue
            next_look += 8 + count // 16
            if cycle := settled_cycle(orbit.columns, states, NEARLY_SETTLED if last else SETTLED):
                try:
                    return enter(instance, orbit, states, cycle, narrow=not last)
                except Unproved as stop:
                    obstacle = stop
    if obstacle is None or orbit.ending:
        raise Undecided("repeating_word", orbit.ending or describe(orbit.columns))
    raise Undecided(obstacle.hypothesis, f"{describe(orbit.columns)}; {obstacle.reason}")


def enter(
    instance: Single, orbit: Orbit, states: Sequence[list[arb]], cycle: Cycle, narrow: bool
) -> Attractor:
    """The proof from the latest state at which the word begins. Slow orbits get wider enclosures."""
    matrix, columns, length = instance.matrix, orbit.columns, len(cycle.word)
    first = periodic_from(columns, length)
    back = (len(columns) - 1 - first) % length
    cycle, entry = cycle._replace(word=columns[first : first + length]), states[-1 - back]
    repeating_word(matrix, cycle)
    face = face_run(matrix, cycle, entry)
    basis, rate = adapted_ball(matrix, face)
    radius = round_up(arb(NARROW / 2**length), 1)
    if not narrow:
        needed = least_radius(face, face, entry, left_inverse(matrix, cycle, basis), rate)
        radius = round_up(4 * needed + radius, 1)
    certify(matrix, cycle, entry, basis, rate, radius)
    steps = len(columns) - 1 - back
    return Attractor(
        prefix=columns[:first],
        word=cycle.word,
        steps=steps,
        exact_steps=min(orbit.exact_steps, steps),
        support=cycle.support,
        period=cycle.period,
        basis=basis.tolist(),
        rate=rate,
        radius=radius,
    )
