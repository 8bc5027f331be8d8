"""Gadgets that seem usable, and the choice of the best among them."""

from collections import Counter
from collections.abc import Iterable
from enum import IntEnum

import msgspec

MAX_FINDS = 20_000
PLACES = 10

# A column is the set of rows that it gets wrong, held as a bit mask.
Columns = tuple[int, ...]


def signs(columns: Columns, rows: int) -> list[tuple[int, ...]]:
    return [tuple(1 - 2 * (errors >> i & 1) for errors in columns) for i in range(rows)]


class Ties(IntEnum):
    """The tie rules under which something holds, from the weakest statement to the strongest."""

    SMALLEST_INDEX = 0
    EVERY_RULE = 1
    NO_TIES = 2


class Find(msgspec.Struct, order=True, frozen=True, array_like=True):
    """A gadget and its limit as floating point saw it. The smaller find is the better."""

    size: int
    width: int
    columns: Columns
    counts: tuple[int, ...]
    floor: float
    rate: float  # per step
    period: int
    ties: Ties

    def rows(self) -> Counter[tuple[int, ...]]:
        """The distinct rows of signs, with their counts."""
        rows: Counter[tuple[int, ...]] = Counter()
        for row, count in zip(signs(self.columns, len(self.counts)), self.counts, strict=True):
            rows[row] += count
        return rows


def best(finds: Iterable[Find]) -> list[Find]:
    """The best find for each limit and tie rule, and at most `MAX_FINDS` in all.

    Applying this to parts and then to their union gives the same as applying it once.
    """
    kept: dict[tuple[float, float, Ties], Find] = {}
    for find in sorted(finds):
        kept.setdefault((find.floor, find.rate, find.ties), find)
    return list(kept.values())[:MAX_FINDS]
