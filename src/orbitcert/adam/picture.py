"""The map as an SVG picture. Floats only place its ink."""

from collections.abc import Mapping, Sequence
from itertools import groupby

from flint import arb, fmpq
from jinja2 import Environment, PackageLoader, StrictUndefined

from orbitcert.adam.instance import Adam
from orbitcert.adam.regions import Box, Way
from orbitcert.exact.text import format_rational

SIZE = 500
MAX_RUNS = 5

# Orange and blue stay apart under the common kinds of colour blindness.
LEGEND: dict[Way, tuple[str, str]] = {
    "wrong": ("#e69f00", "proved wrong way"),
    "right": ("#9ccbe8", "proved right way"),
    "undecided": ("#222222", "undecided"),
}


def draw(adam: Adam, boxes: Sequence[Box], shares: Mapping[Way, fmpq]) -> str:
    layers = [
        (colour, label, percent(shares[way]), "".join(_outline(box) for box in boxes if box.way == way))
        for way, (colour, label) in LEGEND.items()
    ]
    templates = Environment(
        loader=PackageLoader("orbitcert.adam", "."),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        keep_trailing_newline=True,
    )
    return templates.get_template("map.svg.j2").render(
        size=SIZE, layers=layers, caption=_caption(adam), x=_x(adam.beta1), y=_y(adam.beta2)
    )


def percent(share: fmpq) -> str:
    return f"{float(100 * share):.2f}%"


def _x(beta1: fmpq) -> str:
    return f"{float(SIZE * beta1):.6g}"


def _y(beta2: fmpq) -> str:
    return _x(1 - beta2)


def _outline(box: Box) -> str:
    (left, right), (bottom, top) = map(_x, box.beta1), map(_y, box.beta2)
    return f"M{left} {bottom}H{right}V{top}H{left}Z"


def _caption(adam: Adam) -> str:
    runs = [(_number(g), len(list(run))) for g, run in groupby(adam.gradients)]
    shown = [f"{g} ({times} times)" if times > 1 else g for g, times in runs[:MAX_RUNS]]
    gradients = ", ".join(shown + ["…"] * (len(runs) > MAX_RUNS))
    return f"Gradients {gradients}; period {len(adam.gradients)}; ε = {_number(adam.epsilon)}"


def _number(x: fmpq) -> str:
    text = format_rational(x)
    return (text if len(text) <= 10 else f"≈{arb(x).str(4, radius=False)}").replace("-", "−")
