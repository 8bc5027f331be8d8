"""What the text of one cell looks like, and the lines of cells that every table is first reduced to."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from reprlib import repr as excerpt
from typing import NamedTuple
from unicodedata import normalize

from flint import fmpz

from orbitcert.errors import BadInput

MAX_ROWS = 100_000
MAX_CELLS = 2_000_000
SHOWN = 8

NUMBER = re.compile(r"[+-]?(\d+([.,]\d*)?|[.,]\d+)([eE][+-]?\d+)?", re.ASCII)
SIGN = re.compile(r"[+-]|[+-]?1([.,]0*)?([eE][+-]?0+)?")
GROUPED = re.compile(r"[+-]?[1-9]\d{0,2}[.,]\d{3}")  # 1,234 and 1.234 each have two readings
MISSING = re.compile(r"|\?|\.|-|n/?a|nan|nat|null|none|<na>|#n/?[adv]|#\S+[!?]|#{2,}|err:\d+", re.IGNORECASE)
ELISION = re.compile(r"\.{2,}|[…⋯⋮⋱]|\\[lcvd]?dots")


class Line(NamedTuple):
    """`number` counts the file's lines from 1."""

    number: int
    cells: list[str]

    @property
    def filled(self) -> int:
        """The number of cells up to the last that is not empty."""
        filled = len(self.cells)
        while filled and not self.cells[filled - 1]:
            filled -= 1
        return filled

    @property
    def text(self) -> str:
        return " ".join(filter(None, self.cells))

    def with_signs_apart(self) -> "Line":
        """A row such as `+-+` needs no separators."""
        is_run = self.filled == 1 and not self.cells[0].strip("+-")
        return Line(self.number, list(self.cells[0])) if is_run else self


class Sheet(NamedTuple):
    """A file's lines, and apart from them its comments, which are split into cells in the same way."""

    lines: list[Line]
    comments: Sequence[Line] = ()
    notes: Sequence[str] = ()


def refuse_large(rows: int, columns: int) -> None:
    if rows > MAX_ROWS or max(rows, 1) * columns > MAX_CELLS:
        raise ValueError(f"past the limit of {MAX_ROWS:,} rows and {MAX_CELLS:,} cells")


def words(text: str) -> list[str]:
    """`text.split()`, which stops at the limit on cells."""
    found = text.split(maxsplit=MAX_CELLS)
    refuse_large(1, len(found))
    return found


def spelled(value: object) -> str:
    """The text of a value from Python or Excel. A float stands for its shortest decimal."""
    if isinstance(value, str):
        return value
    text = str(fmpz(value) if type(value) is int else value)  # Python's own `str` has a limit on digits
    return f"{text}e0" if GROUPED.fullmatch(text) else text  # the float 1.125 has no second reading


def folded(name: str) -> str:
    """The same for names that differ only in capitals, or in how their letters are encoded."""
    return normalize("NFKC", name).casefold()


def listed(items: Sequence[object]) -> str:
    rest = f" and {len(items) - SHOWN:,} more" if len(items) > SHOWN else ""
    return ", ".join(map(str, items[:SHOWN])) + rest


def quoted(names: Sequence[str]) -> str:
    return listed([excerpt(name) for name in names])


def skipped(unit: str, numbers: Sequence[int], reason: str) -> list[str]:
    """The note on some lines or columns, or no note if there are none."""
    units = f"{unit}s" if len(numbers) > 1 else unit
    return [f"skipped {units} {listed(numbers)}: {reason}"] if numbers else []


@contextmanager
def blaming(place: object, raising: type[Exception] = BadInput) -> Iterator[None]:
    """The readers raise `ValueError` with the cause. This adds the name of the input, or a place in it."""
    try:
        yield
    except ValueError as error:
        raise raising(f"{place}: {error}") from error
