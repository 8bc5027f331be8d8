"""The race between two gadgets, simulated and drawn."""

from collections.abc import Sequence
from contextlib import suppress
from itertools import accumulate
from math import isnan
from typing import NamedTuple

from flint import arb

from orbitcert.adaboost.artifacts import Sector
from orbitcert.adaboost.expansion import Germ, germs
from orbitcert.adaboost.instance import Gadget
from orbitcert.adaboost.model import merge, phases
from orbitcert.adaboost.own_orbit import Ambiguous, Moment, moments, with_enough_precision
from orbitcert.exact.balls import norm
from orbitcert.report.chart import LEFT, Axis, Chart, Point, legend
from orbitcert.report.content import Figure
from orbitcert.report.reading import Bundle
from orbitcert.report.svg import element, label, picture
from orbitcert.verdict import Undecided

COLOURS = {"A": "blue", "B": "orange"}
MAX_STEPS = 1_500  # of an own orbit
UNPROVED_STEPS = 300
MAX_PRECISION = 4_096
DEPTH = arb(10) ** -16  # an orbit is followed until an edge is this near the floor
SHARP = arb(10) ** -24
STRIP, STRIPS = 40, 10  # the steps in a row of the picture of movers, and its rows


class Race(NamedTuple):
    orbits: dict[str, list[Moment]]
    edges: dict[str, list[arb]]  # those chosen along each own orbit
    floor: arb | None
    steps: list[tuple[str, arb]]  # of the product: who moves, and with which edge


def run_race(bundle: Bundle) -> Race:
    cycle, start = bundle.results.get("cycle"), bundle.results.get("start")
    floor = cycle.floor.interval.ball() if cycle else None
    orbits: dict[str, list[Moment]] = {name: [] for name in COLOURS}
    if "margin" in bundle.results:  # otherwise AdaBoost may be undefined
        for name in COLOURS:
            entry = getattr(start.gadgets, name)[0].steps if start else 0
            limit = MAX_STEPS if start else UNPROVED_STEPS
            orbits[name] = _follow(getattr(bundle.instance.gadgets, name), floor, entry, limit)
    edges = {name: [arb(now.edges[now.best[0]]) for now in orbit] for name, orbit in orbits.items()}
    return Race(orbits, edges, floor, _interleave(edges["A"], edges["B"]))


def _follow(gadget: Gadget, floor: arb | None, entry: int, limit: int) -> list[Moment]:
    orbit: list[Moment] = []

    def attempt(exact_steps: int) -> None:
        orbit.clear()
        for now in moments(gadget.matrix, gadget.counts, exact_steps, lambda now: now.best[0]):
            edge = arb(now.edges[now.best[0]])
            if not edge.rad() < SHARP:
                raise Ambiguous(now.step, edge)
            orbit.append(now)
            if len(orbit) == limit or (
                floor is not None and now.step > entry + 20 and abs(edge - floor) < DEPTH
            ):
                return

    with suppress(Undecided):  # the steps so far are certain, and worth showing
        with_enough_precision(attempt, MAX_PRECISION, "")
    return orbit


def _interleave(a: Sequence[arb], b: Sequence[arb]) -> list[tuple[str, arb]]:
    """The larger edge moves. Edges that cannot be told apart count as a tie, which A wins."""
    steps, i, j = [], 0, 0
    while i < len(a) and j < len(b):
        second = b[j] > a[i]
        steps.append(("B", b[j]) if second else ("A", a[i]))
        i, j = i + (not second), j + second
    return steps


def log10(x: arb) -> float:
    """NaN unless x is positive."""
    return float(x.log_base(10))


def edge_chart(race: Race) -> Chart:
    shown = race.steps[:120]
    floors = [] if race.floor is None else [float(race.floor)]
    heights = Axis.around("edge", [float(edge) for _, edge in shown] + floors)
    chart = Chart("The edge of each step", Axis("step", 0, len(shown) + 1, whole=True), heights)
    for name, colour in COLOURS.items():
        chart.dots(
            [(t, float(edge)) for t, (mover, edge) in enumerate(shown, 1) if mover == name], colour, name
        )
    for floor in floors:
        chart.level(floor, "black", "floor μ")
    return chart


def surplus_chart(race: Race, floor: arb) -> Chart:
    lows: dict[str, list[Point]] = {}
    for name, edges in race.edges.items():
        least = accumulate((log10(edge - floor) for edge in edges), _lower)
        lows[name] = list(enumerate(least, 1))
    chart = Chart(
        "Two speeds towards one floor",
        Axis("steps of the gadget", 0, max(map(len, lows.values())), whole=True),
        Axis.around("least edge so far − μ", [y for low in lows.values() for _, y in low], powers=True),
    )
    for name, colour in COLOURS.items():
        chart.line(lows[name], colour, name)
    return chart


def _lower(record: float, new: float) -> float:
    """NaN, from an edge at or below the floor, ends the line."""
    return new if new < record or isnan(new) else record


def share_chart(race: Race, limit: float | None) -> Chart:
    shares = [(t, n / t) for t, n in enumerate(accumulate(int(mover == "A") for mover, _ in race.steps), 1)]
    chart = Chart("A’s share of the steps", Axis("step", 0, len(shares), whole=True), Axis("share", 0, 1))
    chart.line(shares, "blue", "share so far")
    if limit is not None:
        chart.level(limit, "black", f"irrational limit {str(limit)[:7]}…")
    return chart


def movers(race: Race) -> Figure:
    shown, wide, tall = race.steps[: STRIP * STRIPS], 9, 24
    parts = legend(
        [(name, f"area {colour}", "M4 -6h12v12h-12Z") for name, colour in COLOURS.items()], LEFT, 12
    )
    for name, colour in COLOURS.items():
        places = (divmod(t, STRIP) for t, (mover, _) in enumerate(shown) if mover == name)
        bars = "".join(f"M{LEFT + wide * x} {32 + tall * y}h8v17h-8Z" for y, x in places)
        parts.append(element("path", ink=f"area {colour}", d=bars))
    for y, t in enumerate(range(0, len(shown), STRIP)):
        parts.append(label(str(t + 1), LEFT - 6, 45 + tall * y, "end", "tick"))
    caption = (
        f"The gadget with the larger edge moves. These are the first {len(shown)} steps, in rows of {STRIP}."
    )
    return Figure("Who moves when", picture("Who moves when", 440, 290, *parts), caption)


def sector_chart(name: str, orbit: Sequence[Moment], germ: Germ, sector: Sector, entry: int) -> Chart | None:
    """The orbit at the start of each word, in the coordinates (x, y), if it was followed that far."""
    branch, length = germ.branches[0], len(germ.model.word)
    if branch.frame is None or entry >= len(orbit):
        return None
    frames, first = phases(germ.model, branch.frame), len(branch.prefix)
    before: list[Point] = []
    after: list[Point] = []
    for q, now in enumerate(orbit[first::length]):
        x, *y = germ.coordinates(merge(frames[q % len(frames)].classes, [arb(w) for w in now.weights]))
        (before if now.step < entry else after).append((log10(abs(x)), log10(norm(y)) if y else -20))
    r, rho = log10(arb(sector.radius)), log10(arb(sector.slope))
    after = [(x, y) for x, y in after if x > after[0][0] - 5]
    across = Axis.around("|x|", [r, *(x for x, _ in before + after)], powers=True)
    up = Axis.around("‖y‖", [r + rho, across.low + rho, *(y for _, y in before + after)], powers=True)
    chart = Chart(f"Gadget {name} enters its sector", across, up)
    corners = [(across.low, up.low), (across.low, across.low + rho), (r, r + rho), (r, up.low)]
    chart.areas([corners], COLOURS[name], "sector", faint=True)
    chart.line(before + after, "grey")
    if before:
        chart.dots(before, "grey", "on the way")
    chart.dots(after, COLOURS[name], f"from step {entry} on" if entry else "inside from the start")
    return chart


def figures(bundle: Bundle, race: Race) -> list[Figure]:
    if not race.steps:
        return []
    results, share = bundle.results, bundle.theorem.share
    edges = "AdaBoost on the product, with each step in the colour of its column’s gadget."
    drawn = [Figure.of(edge_chart(race), edges)]
    if race.floor is not None:
        paces = (
            "Each gadget on its own. The scale is logarithmic, so the slopes are the paces. "
            "In the product the two keep level, and the slower needs more steps."
        )
        drawn.append(Figure.of(surplus_chart(race, race.floor), paces))
    if share:
        ending = "A cycle would give a rational limit. The theorem gives an irrational one."
    else:
        ending = "Nothing is proved of its limit."
    drawn += [movers(race), Figure.of(share_chart(race, float(share.lower) if share else None), ending)]
    if "start" in results:
        local = germs(results["words"], results["branch_maps"], results["cycle"], results["spectrum"])
        caption = (
            "A dot for each pass through the word. The cycle lies far down to the left, and $x$ is its "
            "slowest direction. The sector $0 < x ≤ r$, $‖y‖ ≤ ρx$ is never left."
        )
        for name, orbit in race.orbits.items():
            sector, entries = (getattr(results[stage].gadgets, name) for stage in ("sectors", "start"))
            if chart := sector_chart(name, orbit, getattr(local, name), sector, entries[0].steps):
                drawn.append(Figure.of(chart, caption))
    return drawn
