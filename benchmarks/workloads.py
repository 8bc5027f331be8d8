"""Seeded inputs that nothing was tuned to: a usual one for each feature, and one ten times the size."""

import json
import random
from pathlib import Path

SIX_ROWS = Path(__file__).with_name("six_rows.yaml")
LONG_WORDS = Path(__file__).with_name("long_words.yaml")


def gradients(folder: Path, period: int) -> Path:
    """Rare large gradients against frequent small ones, at Adam's usual defaults."""
    draw = random.Random(period)
    values = [f"{draw.uniform(0.9, 1.3) * period:.3f}"]
    values += [f"{-draw.uniform(0.5, 1.5):.3f}" for _ in range(period - 1)]
    settings = {"beta1": "0.9", "beta2": "0.999", "learning_rate": "0.001", "epsilon": "1e-8"}
    path = folder / f"adam{period}.yaml"
    path.write_text(json.dumps({"kind": "adam", "gradients": values, **settings}))
    return path


def table(folder: Path, rows: int, columns: int) -> Path:
    draw = random.Random(rows)
    path = folder / f"table{rows}x{columns}.csv"
    lines = (",".join(draw.choices(["1", "-1"], [2, 1], k=columns)) for _ in range(rows))
    path.write_text("\n".join(lines) + "\n")
    return path
