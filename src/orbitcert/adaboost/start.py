"""Stage `start`: each own orbit reaches its sector with every edge above the floor, along every tie."""

from flint import arb, fmpq, fmpz

from orbitcert.adaboost.artifacts import (
    Branch,
    BranchMaps,
    Corollary,
    Cycle,
    Entry,
    Frame,
    Hold,
    Lock,
    Pair,
    Sector,
    Sectors,
    Spectrum,
    Start,
    Words,
)
from orbitcert.adaboost.expansion import Germ, germs
from orbitcert.adaboost.gadgetwise import for_both
from orbitcert.adaboost.instance import Gadget, Product
from orbitcert.adaboost.matrix import column
from orbitcert.adaboost.model import balanced_column, merge, numbered, period, phases, planned_column
from orbitcert.adaboost.own_orbit import Ambiguous, Moment, moments, with_enough_precision
from orbitcert.exact.balls import norm, show, sign
from orbitcert.exact.dual import dot
from orbitcert.exact.enclosure import enclose, magnitude
from orbitcert.exact.field import Root, evaluate
from orbitcert.verdict import Refuted, Undecided, Unproved


def run(
    instance: Product,
    words: Words,
    branch_maps: BranchMaps,
    cycle: Cycle,
    spectrum: Spectrum,
    sectors: Sectors,
    lock: Lock,
) -> Start:
    local = germs(words, branch_maps, cycle, spectrum)
    walks = for_both(lambda *own: Walk(instance, cycle.floor, *own), instance.gadgets, local, sectors.gadgets)
    first = for_both(lambda walk: [walk.enter(walk.germ.branches[0], walk.gadget.entry)], walks)
    try:
        rest = for_both(Walk.other_branches, walks, lock.gadgets)
    except Unproved as stop:
        return Start(first, Corollary(stop.verdict, str(stop)))
    return Start(Pair(first.A + rest.A, first.B + rest.B), Corollary("proved", ""))


class Walk:
    """Follows the branches of one gadget, and keeps account of the choices offered and taken."""

    def __init__(self, limits: Product, floor: Root, gadget: Gadget, germ: Germ, sector: Sector) -> None:
        self.limits, self.floor, self.gadget, self.germ, self.sector = limits, floor, gadget, germ, sector
        self.floor_ball = floor.interval.ball()
        self.offered: set[tuple[int, ...]] = set()  # itineraries that end in a tied column
        self.taken: set[tuple[int, ...]] = set()

    def other_branches(self, hold: Hold) -> list[Entry]:
        entries = []
        # A branch without a frame comes last, and is the likeliest to fail: try it first.
        for branch, gap in reversed(list(zip(self.germ.branches, hold.gaps, strict=True))[1:]):
            entries.append(self.enter(branch))
            if gap is None:
                raise Undecided("strict_word", f"the word is not locked {_along(branch)}")
        if missed := self.offered - self.taken:
            reason = f"the branch that opens with the columns {numbered(min(missed))} was not followed"
            raise Undecided("enters_sector", reason)
        return entries[::-1]

    def enter(self, branch: Branch, given: int | None = None) -> Entry:
        """Follow a branch into the sector: at the step `given`, or else as early as possible."""
        limit = self.limits.precision
        return with_enough_precision(lambda exact: self._follow(branch, given, exact), limit, "enters_sector")

    def _follow(self, branch: Branch, given: int | None, exact_steps: int) -> Entry:
        model, smallest = self.germ.model, branch is self.germ.branches[0]
        frames, tail = (
            (phases(model, branch.frame), period(model, branch.frame)) if branch.frame else ([], [])
        )
        path: list[int] = []
        for moment in moments(self.gadget.matrix, self.gadget.counts, exact_steps, lambda _: path[-1]):
            words, letters = divmod(moment.step - len(branch.prefix), len(model.word))
            outside: Unproved = Refuted(
                "enters_sector", f"after {given} steps the orbit is not at the word's start"
            )
            if frames and words >= 0 and letters == 0 and given in (None, moment.step):
                try:
                    x = self._require_inside(moment, frames[words % len(frames)], path)
                    return Entry(moment.step, exact_steps, enclose(x, 12 - magnitude(self.sector.radius)))
                except Unproved as stop:
                    outside = stop
            if moment.step == given:
                raise outside
            if moment.step == (self.limits.max_steps if frames else len(branch.prefix)):
                reason = f"{_along(branch)}, the orbit is not in the sector after {moment.step} steps"
                raise Undecided("enters_sector", reason)
            path.append(planned_column(branch, tail, moment.step))
            if path[-1] not in moment.best[: 1 if smallest else None]:
                reason = f"step {moment.step + 1} chooses column {moment.best[0] + 1}, not the one guessed"
                raise Undecided("enters_sector", reason)
            self._require_above_floor(moment, "" if smallest else f"{_along(branch)}, ")
            if len(moment.best) > 1:
                self.offered |= {(*path[:-1], j) for j in moment.best}
                self.taken.add(tuple(path))
        raise RuntimeError("an orbit has no end")

    def _require_above_floor(self, moment: Moment, context: str) -> None:
        edge = moment.edges[moment.best[0]]
        surplus = arb(edge) - self.floor_ball
        if sign(surplus) == 1:
            return
        on_floor = isinstance(edge, fmpq) and edge in self.floor.interval
        if sign(surplus) == -1 or (on_floor and evaluate(self.floor.polynomial, edge) == 0):
            place = "exactly at" if on_floor else f"{show(-surplus)} below"
            reason = f"the edge of step {moment.step + 1} is {show(edge)}, {place} the floor"
            raise Refuted("prefix_above_floor", f"{context}{reason} {show(self.floor_ball)}")
        raise Ambiguous(moment.step, surplus)

    def _require_inside(self, moment: Moment, frame: Frame, path: list[int]) -> arb:
        """The coordinate x of a state that is on the chart, has the frame's shares, and is in the sector."""
        when, last = f"after {moment.step} steps", frame.columns[balanced_column(self.germ.model)]
        # A step leaves its column with edge zero; the start must have that edge by itself.
        imbalance: fmpz = dot(self.gadget.counts, column(self.gadget.matrix, last))
        if path[-1:] != [last] and (path or imbalance != 0):
            error = Undecided if path else Refuted
            raise error(
                "enters_sector", f"{when} the state is off the chart, where column {last + 1} has edge 0"
            )
        weights = [arb(w) for w in moment.weights]
        merged = merge(frame.classes, weights)
        x, *y = self.germ.coordinates(merged)
        radius, slope = self.sector.radius, self.sector.slope
        if not x.rad() < radius / 10**20:
            raise Ambiguous(moment.step, x)
        if not (x > 0 and x < radius and norm(y) < slope * x):
            numbers = f"x = {show(x)} and ‖y‖ = {show(norm(y))}"
            needs = f"0 < x ≤ {show(radius)} and ‖y‖ ≤ {show(slope)}·x"
            raise Refuted("enters_sector", f"{when} {numbers}, and the sector needs {needs}")
        if not all(w / merged[k] in s for w, k, s in zip(weights, frame.classes, frame.shares, strict=True)):
            raise Undecided(
                "enters_sector", f"{when} the merged rows do not have the shares that were guessed"
            )
        return x


def _along(branch: Branch) -> str:
    return f"on the branch that opens with the columns {numbered(branch.prefix[:12])}"
