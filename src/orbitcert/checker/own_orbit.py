"""Follows AdaBoost on one gadget, from its counts into the sector."""

from math import gcd

from .answer import require
from .intervals import BITS, Interval, enclose, quotient
from .model import Columns, Frame, edge, mass
from .shapes import Record
from .tail import Sector, half_leads

Ties = dict[int, list[int]]  # step → the columns of largest edge, where there are several


def precision(steps: int, counts: list[int]) -> int:
    return BITS + 2 * steps + sum(counts).bit_length()


def itinerary(word: list[int], prefix: list[int], phases: list[Frame], steps: int) -> tuple[list[int], Frame]:
    """The columns that a branch chooses in its first steps, and its frame after them."""
    words, rest = divmod(steps - len(prefix), len(word))
    require(words >= 0 and rest == 0, "enters_sector", "`steps` is not the prefix plus whole words")
    tail = [phases[q % len(phases)].columns[j] for q in range(words) for j in word]
    return prefix + tail, phases[words % len(phases)]


def follow(
    gadget: Columns, counts: list[int], chosen: list[int], exact_steps: int, floor: Interval
) -> tuple[list[Interval], Ties]:
    """The weights after these steps, each of which must have the largest edge, and one above the floor."""
    name, ties = "prefix_above_floor", {}
    require(all(j < len(gadget) for j in chosen), name, "a branch chooses a column that does not exist")
    require(exact_steps <= len(chosen), name, "`exact_steps` exceeds `steps`")
    u = counts  # the weights, up to a common factor
    for t, j in enumerate(chosen[:exact_steps]):
        require(sum(u).bit_length() <= 400_000, "too_large", "the exact weights grow too long")
        edges = [edge(column, u) for column in gadget]
        require(edges[j] == max(edges), name, f"the column of step {t} does not have the largest edge")
        require(quotient(edges[j], sum(u)) > floor, name, f"the edge of step {t} is not above the floor")
        if edges.count(edges[j]) > 1:
            ties[t] = [other for other, e in enumerate(edges) if e == edges[j]]
        masses = {sign: mass(gadget[j], u, sign) for sign in (1, -1)}
        require(masses[-1] > 0, "no_perfect_column", "a chosen column is all +1")
        u = [x * masses[-s] for s, x in zip(gadget[j], u, strict=True)]
        common = gcd(*u)
        u = [x // common for x in u]

    bits = precision(len(chosen), counts)
    w, floor, one = [quotient(x, sum(u), bits) for x in u], enclose(floor, bits), enclose(1, bits)
    for t, j in enumerate(chosen[exact_steps:], exact_steps):
        best = all(lead.lo > 0 for lead in half_leads(gadget, j, w).values())
        require(best, name, f"the column of step {t} is not shown to have the largest edge alone")
        masses = {sign: mass(gadget[j], w, sign) for sign in (1, -1)}
        require(masses[1] - masses[-1] > floor, name, f"the edge of step {t} is not above the floor")
        factors = {sign: one / (masses[sign] + masses[sign]) for sign in masses}
        w = [x * factors[s] for s, x in zip(gadget[j], w, strict=True)]
    return w, ties


def confirm_entry(sector: Sector, frame: Frame, w: list[Interval], on_chart: bool, claimed_x: Record) -> None:
    name = "enters_sector"
    require(on_chart, name, "the state after `steps` steps is not on the chart")
    merged = [mass(frame.classes, w, k) for k in sector.model.classes]
    require(
        sector.contains(list(map(enclose, merged)), claimed_x), name, "the state is not in the sector at `x`"
    )
    for x, k, bounds in zip(w, frame.classes, frame.shares, strict=True):
        share = x / merged[k] if frame.classes.count(k) > 1 else enclose(1)
        require(share.within(bounds), name, "a row's share of its class is not in `shares`")


def breaks_to_smallest(chosen: list[int], ties: Ties) -> bool:
    return all(chosen[t] == tied[0] for t, tied in ties.items())


def covers_ties(branches: list[tuple[list[int], Ties]]) -> bool:
    """Whether, at every tie, each tied column is chosen by some branch with the same past."""
    needed = {(*chosen[:t], j) for chosen, ties in branches for t, tied in ties.items() for j in tied}
    lengths = {len(past) for past in needed}
    return needed <= {tuple(chosen[:length]) for chosen, _ in branches for length in lengths}
