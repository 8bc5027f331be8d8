"""The page of Adam on periodic gradients. The notation is that of docs/adam.md."""

from collections.abc import Iterator
from itertools import accumulate, chain, groupby

from flint import arb, ctx

from orbitcert.adam.artifacts import Drift, LongRun
from orbitcert.adam.drift import steps
from orbitcert.adam.escape import Moment
from orbitcert.adam.instance import Adam
from orbitcert.report.chart import Axis, Chart
from orbitcert.report.content import Constant, Content, Evidence, Fact, Figure
from orbitcert.report.numbers import Range, brief, stated
from orbitcert.report.reading import Bundle

MAX_RUNS = 12  # of equal gradients, in the list on the page
MAX_STEPS = 8_000  # for each picture, unless one period is longer
MAX_SAMPLES = 40


def subject(adam: Adam) -> str:
    return f"Adam on gradients of period {len(adam.gradients):,}"


def headline(adam: Adam, theorem: LongRun) -> str:
    if theorem.drift is None or theorem.delta is None:
        return "Adam’s iterate stays bounded"
    way = ", the wrong way" if theorem.wrong_way else ", the right way" if theorem.gradient_sum else ""
    return f"Adam’s iterate runs to {'+' if theorem.drift.lower > 0 else '−'}∞{way}"


def content(bundle: Bundle) -> Content:
    adam: Adam = bundle.instance
    evidence = {
        "limit_cycles": Evidence(
            "The moments tend to cycles $M_j$ and $V_j$, which start from $M_0$ and $V_0$.",
            list(_cycles(bundle)),
        ),
        "drift": Evidence(
            "The sign of the drift, $D = −η Σ_j M_j / (√V_j + ε)$, is decided.", list(_drift(bundle))
        ),
        "escape": Evidence(
            "Unless $D = 0$, each period $k ≥ K$ moves the iterate that way by at least $δ > 0$.",
            list(_escape(bundle)),
        ),
    }
    runs = [(g, len(list(run))) for g, run in groupby(adam.gradients)]
    extras = {"runs": runs[:MAX_RUNS], "unlisted": sum(times for _, times in runs[MAX_RUNS:])}
    drift: Drift | None = bundle.results.get("drift")
    with ctx.workprec(drift.precision if drift else ctx.prec):
        return Content(evidence, list(_constants(bundle)), _figures(adam, bundle.theorem), extras)


def _cycles(bundle: Bundle) -> Iterator[Fact]:
    if moments := bundle.results.get("moments"):
        for letter, cycle in (("M", moments.first), ("V", moments.second)):
            text = stated(f"{letter}_0", cycle.exact[-1] if cycle.exact else cycle.start)
            if cycle.exact and len(cycle.exact) <= MAX_RUNS:
                yield Fact(f"{text}; the cycle is {', '.join(f'${brief(x)}$' for x in cycle.exact)}.")
            else:
                yield Fact(f"{text}.")


def _drift(bundle: Bundle) -> Iterator[Fact]:
    drift: Drift | None = bundle.results.get("drift")
    if drift and drift.sign():
        yield Fact(f"{stated('D', drift.per_period)}.", max(drift.per_period.lower, -drift.per_period.upper))
    elif drift and drift.fold:
        yield Fact(
            f"$D = 0$: the squares have period {drift.fold}, and the gradients that far apart sum to 0."
        )
    elif drift:
        yield Fact("$D = 0$: it is a rational combination of square roots, and every coefficient is 0.")


def _escape(bundle: Bundle) -> Iterator[Fact]:
    if (escape := bundle.results.get("escape")) and escape.delta is not None:
        yield Fact(f"{stated('K', escape.from_period)} and {stated('δ', escape.delta)}.", escape.delta)


def _constants(bundle: Bundle) -> Iterator[Constant]:
    adam, theorem = bundle.instance, bundle.theorem
    for macro, symbol, meaning, value in (
        ("Period", "P", "Period", theorem.period),
        ("BetaOne", "β_1", "Decay of the first moment", adam.beta1),
        ("BetaTwo", "β_2", "Decay of the second moment", adam.beta2),
        ("LearningRate", "η", "Learning rate", adam.learning_rate),
        ("Epsilon", "ε", "Offset of the denominator", adam.epsilon),
        ("GradientSum", "S", "Sum of the gradients", theorem.gradient_sum),
        ("Drift", "D", "Limiting drift per period", theorem.drift),
        ("FromPeriod", "K", "First assured period", theorem.from_period),
        ("Delta", "δ", "Assured move per period", theorem.delta),
    ):
        if value is not None:
            yield Constant(macro, symbol, meaning, Range.of(value))


def _figures(adam: Adam, theorem: LongRun) -> list[Figure]:
    P, K = len(adam.gradients), int(theorem.from_period or 0)
    first, second = Moment(adam.gradients, adam.beta1), Moment(adam.squares(), adam.beta2)

    def steps_of(k: int) -> list[arb]:
        return steps(adam, first.corrected(k), second.corrected(k))

    wanted, affordable = max(3 * K, 30), max(MAX_STEPS // P, 1)
    periods = min(wanted, affordable)
    walk = chain.from_iterable(map(steps_of, range(periods)))
    path = [(t, float(x)) for t, x in enumerate(accumulate(walk, initial=arb(0)))]
    iterate = Chart(
        "The iterate", Axis("step", 0, periods * P, whole=True), Axis.around("x", (x for _, x in path))
    )
    iterate.line(path, "blue", "at each step")
    iterate.line(path[::P], "orange", "after each period")
    caption = f"The first {periods * P:,} steps, from $x_1 = 0$."
    if total := theorem.gradient_sum:
        caption += f" The loss of a period falls as $x$ goes {'down' if total > 0 else 'up'}."
    figures = [Figure.of(iterate, caption)]

    count = min(MAX_SAMPLES, affordable)
    if count > 2:
        sampled = sorted({wanted * i // (count - 1) for i in range(count)})
        moves = [(float(k), float(sum(steps_of(k), arb(0)))) for k in sampled]
        levels = [(float(arb(theorem.drift.lower)), "black", "drift D")] if theorem.drift else []
        if theorem.drift and theorem.delta is not None:
            up = theorem.drift.lower > 0
            levels.append((float(arb(theorem.delta if up else -theorem.delta)), "green", "δ" if up else "−δ"))
        heights = Axis.around("move", [0, *(y for _, y in moves), *(level[0] for level in levels)])
        chart = Chart("The move of each period", Axis("period k", 0, float(wanted), whole=True), heights)
        for level in levels:
            chart.level(*level)
        chart.dots(moves, "orange", "move")
        figures.append(
            Figure.of(chart, "As the moments settle on their cycles, the move of a period tends to $D$.")
        )
    return figures
