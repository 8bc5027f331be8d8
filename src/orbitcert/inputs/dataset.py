"""A data set of two classes, in which the order and the equality of each feature's values are exact."""

import re
from collections.abc import Callable
from decimal import MAX_PREC, Context, Decimal
from reprlib import repr as excerpt
from typing import Any, Self

from orbitcert.exact.record import Record, from_plain
from orbitcert.inputs.cells import refuse_large

MAX_CHARACTERS = 100

DECIMAL = re.compile(r"[+-]?(?:[0-9]+(?:\.[0-9]*)?|\.[0-9]+)(?:[eE][+-]?[0-9]{1,3})?")
_RESPELLED = re.compile(r"(?=.{1,130}$)-?[0-9]+(\.[0-9]+)?(e[+-][0-9]{1,4})?")  # what the checker reads
_LONG_EXPONENT = re.compile(rb"e[+-]?[0-9]{4}")
EXACT = Context(prec=MAX_PREC)  # sums and products are never rounded


class _Plain(Record):
    features: list[str]
    classes: tuple[str, str]
    labels: list[int]
    values: list[str]


class DataSet:
    """Examples with the labels -1 and +1, whose names are `classes`.

    `levels[f]` lists the distinct values of the feature f in ascending order, and `ranks[f, i]`, a NumPy
    array, is the place of example i's value in that list. `rows` number the examples as the table did,
    from 1, and `notes` tell the user what was skipped.
    """

    # Not a dataclass, which msgspec would write field by field and not through `to_plain`.
    def __init__(
        self,
        names: tuple[str, ...],
        levels: tuple[Any, ...],
        ranks: Any,
        labels: tuple[int, ...],
        classes: tuple[str, str],
        rows: tuple[int, ...],
        notes: tuple[str, ...] = (),
    ) -> None:
        self.names, self.levels, self.ranks = names, levels, ranks
        self.labels, self.classes = labels, classes
        self.rows, self.notes = rows, notes

    def text(self, feature: int, rank: int) -> str:
        return canonical(self.levels[feature][rank])

    def __eq__(self, other: object) -> bool:
        return isinstance(other, DataSet) and self.to_plain() == other.to_plain()

    def to_plain(self) -> dict[str, Any]:
        levels = [[canonical(value) for value in values] for values in self.levels]
        values = [" ".join(map(list.__getitem__, levels, ranks)) for ranks in self.ranks.T.tolist()]
        named = {"features": list(self.names), "classes": list(self.classes)}
        return named | {"labels": list(self.labels), "values": values}

    @classmethod
    def from_plain(cls, data: object) -> Self:
        import numpy as np

        plain = from_plain(data, _Plain, from_text=True)
        refuse_large(len(plain.values), len(plain.features))
        rows = [row.split() for row in plain.values]
        if set(plain.labels) != {-1, 1} or len(plain.labels) != len(rows):
            raise ValueError("`labels` must give -1 or 1 for each row of `values`, and hold both")
        if not plain.features or any(len(row) != len(plain.features) for row in rows):
            raise ValueError("each row of `values` must have one number for each of `features`")
        if len(set(plain.features)) < len(plain.features) or len(set(plain.classes)) < 2:
            raise ValueError("the names of `features` must differ, and so must those of `classes`")
        features = [ranked(column, _is_stored_decimal) for column in zip(*rows, strict=True)]
        levels, ranks = zip(*features, strict=True)
        numbers = tuple(range(1, len(rows) + 1))
        return cls(
            tuple(plain.features), levels, np.array(ranks), tuple(plain.labels), plain.classes, numbers
        )


def canonical(value: Any) -> str:
    """One spelling for each number. A float stands for the shortest decimal that rounds to it.

    >>> canonical("1.50e2"), canonical("-0.0"), canonical("0.1e-30")
    ('150', '0', '1e-31')
    """
    number = Decimal(str(value)).normalize(EXACT)
    return format(number, "f" if abs(number.adjusted()) < 20 else "e") if number else "0"


def is_decimal(text: str) -> bool:
    return len(text) <= MAX_CHARACTERS and bool(DECIMAL.fullmatch(text))


def _is_stored_decimal(text: str) -> bool:
    """The canonical spelling of a value within the limits may itself be past them."""
    return is_decimal(text) or (bool(_RESPELLED.fullmatch(text)) and canonical(text) == text)


def ranked(values: Any, is_allowed: Callable[[str], bool] = is_decimal) -> tuple[Any, Any]:
    """The distinct values in ascending order, and the place of each value among them.

    The values are allowed texts, or a NumPy array of numbers. Any other raises `ValueError`.
    """
    import numpy as np

    if isinstance(values, np.ndarray):
        if not np.isfinite(values).all():
            raise ValueError("a value is not finite")
        return np.unique(values.astype(int) if values.dtype == bool else values, return_inverse=True)
    # Quicker than `is_decimal`: of the texts in these characters, `float` takes only the decimals.
    joined = ",".join(values).encode("ascii", "replace").lower()
    too_long = max(map(len, values)) > MAX_CHARACTERS or _LONG_EXPONENT.search(joined)
    if too_long or joined.translate(None, b"0123456789e+-.,"):
        for text in values:
            if not is_allowed(text):
                raise ValueError(f"{excerpt(text)} is not a decimal")
    floats = np.fromiter(map(float, values), float, len(values))
    _, firsts, ranks = np.unique(floats, return_index=True, return_inverse=True)
    # Rounding never reverses an order. So the floats' order is exact, unless two texts share a float.
    if len(firsts) == len(values) or len(firsts) == len(set(values)):
        return np.array(values, object)[firsts], ranks
    numbers = list(map(Decimal, values))
    levels = sorted(set(numbers))
    places = {number: rank for rank, number in enumerate(levels)}
    return levels, np.array([places[number] for number in numbers])
