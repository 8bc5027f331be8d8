"""Stage `sectors`: the branch map sends a sector {0 < x ≤ r, ‖y‖ ≤ ρx} into itself and contracts x."""

from contextlib import suppress

from flint import arb, fmpq

from orbitcert.adaboost.artifacts import BranchMaps, Cycle, Sector, Sectors, Spectrum, Words
from orbitcert.adaboost.expansion import Germ, germs, values
from orbitcert.adaboost.gadgetwise import for_both
from orbitcert.adaboost.guess.sector_size import propose_radii, propose_slope
from orbitcert.adaboost.instance import Gadget, Product
from orbitcert.adaboost.matrix import column
from orbitcert.adaboost.update import masses
from orbitcert.exact.balls import least, norm, plus_or_minus, require_less, show, sign, widen
from orbitcert.exact.enclosure import enclose, magnitude, round_down, round_up
from orbitcert.exact.linear import apply
from orbitcert.verdict import Refuted, Undecided, Unproved


def run(
    instance: Product, words: Words, branch_maps: BranchMaps, cycle: Cycle, spectrum: Spectrum
) -> Sectors:
    return Sectors(for_both(find_sector, instance.gadgets, germs(words, branch_maps, cycle, spectrum)))


def find_sector(gadget: Gadget, germ: Germ) -> Sector:
    slope = gadget.slope or propose_slope(germ)
    if gadget.radius:
        return prove_sector(germ, gadget.radius, slope)
    for radius in propose_radii(gadget.matrix, germ, slope):
        with suppress(Unproved):
            return prove_sector(germ, radius, slope)
    raise Undecided("invariant_sector", f"no radius down to 1e-40 suits the slope {show(slope)}")


def prove_sector(germ: Germ, radius: fmpq, slope: fmpq) -> Sector:
    """With |remainder| ≤ Cx², the image has x′/x within δ + rC of the rate, and ‖y′‖/x ≤ δ + αρ + rC."""
    model, linear = germ.model, germ.linear
    size = f"with radius {show(radius)} and slope {show(slope)}"
    try:
        states = germ.over_sector(radius, slope)
    except ZeroDivisionError:
        raise Refuted("invariant_sector", f"{size}, the enclosure of a denominator reaches 0") from None
    steps = zip(model.word, values(states), strict=True)
    mass = least(widen(m) for j, state in steps for m in masses(column(model.matrix, j), state))
    if sign(mass) != 1:
        raise Refuted(
            "invariant_sector", f"{size}, a denominator is only shown to exceed {show(mass.lower())}"
        )
    # Doubled, so that another interval arithmetic confirms it.
    remainder = round_up(2 * norm(apply(germ.inverse, [states[-1][k][2] for k in germ.chart.free])))
    error = linear.coupling + radius * remainder
    contraction = enclose(linear.rate.ball() + plus_or_minus(error), 12)
    require_less(0, contraction.lower, "invariant_sector", f"{size}, a positive x′/x")
    require_less(contraction.upper, 1, "invariant_sector", f"{size}, contraction")
    image_slope = round_up(arb((linear.lesser * slope + error) / contraction.lower), 9)
    require_less(image_slope, slope, "invariant_sector", f"{size}, keeping the slope")
    box = [enclose(widen(w), 6 - magnitude(radius)) for w in values(states)[0]]
    return Sector(radius, slope, box, round_down(mass), remainder, contraction, image_slope)
