"""Redraws the README's picture: `.venv/bin/python docs/images/draw.py`."""

from pathlib import Path
from tempfile import TemporaryDirectory

from flint import ctx

from orbitcert.pipeline import PRECISION, prove
from orbitcert.report.race import COLOURS, run_race, share_chart, surplus_chart
from orbitcert.report.reading import read_bundle
from orbitcert.report.signs import cells
from orbitcert.report.svg import element, label, standalone

HERE = Path(__file__).parent
TITLE = "AdaBoost converges to no cycle on this 30 × 9 matrix"
LEFT, WIDE, SHOWN = 232, 3.5, 188  # the strip of movers: where it starts, the width of a step, its steps


def draw(folder: Path) -> bytes:
    """The picture, from a bundle of instances/rows30.yaml."""
    bundle = read_bundle(folder)
    with ctx.workprec(PRECISION):
        race = run_race(bundle)
        charts = [
            surplus_chart(race, race.floor, 380, 280),
            share_chart(race, bundle.theorem.share, 380, 280),
        ]
    width_of_a = len(bundle.instance.gadgets.A.matrix[0])
    matrix = cells(bundle.instance.full_matrix(), lambda j: COLOURS["A" if j < width_of_a else "B"])
    parts = [
        label("30 × 9 signs", 24, 32, ink="heading"),
        element("g", *matrix, transform="translate(24 48)"),
        label("A", 48, 425, "middle"),
        label("B", 102, 425, "middle"),
        label("The block that AdaBoost chooses from, step by step: never periodic", LEFT, 32, ink="heading"),
    ]
    for name, colour in COLOURS.items():
        steps = (t for t, (mover, _) in enumerate(race.steps[:SHOWN]) if mover == name)
        bars = "".join(f"M{LEFT + WIDE * t} 48v34h{WIDE - 0.75}v-34Z" for t in steps)
        parts.append(element("path", ink=f"area {colour}", d=bars))
    parts += [
        label("step 1", LEFT, 98, ink="tick"),
        label(str(SHOWN), LEFT + WIDE * SHOWN, 98, "end", "tick"),
    ]
    for chart, x in zip(charts, (LEFT - 62, LEFT + 304), strict=True):
        parts.append(label(chart.title, x + 62, 140, ink="heading"))
        parts.append(element("g", *chart.parts(), transform=f"translate({x} 150)"))
    return standalone(TITLE, 920, 440, *parts)


if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        prove(HERE.parents[1] / "instances" / "rows30.yaml", scratch)
        (HERE / "rows30.svg").write_bytes(draw(Path(scratch)))
