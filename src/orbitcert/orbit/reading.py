"""Matrix files as people save them: YAML, or a table of signs with whatever a spreadsheet puts around it."""

import csv
import re
from collections.abc import Sequence
from pathlib import Path
from typing import Literal, NamedTuple

from flint import fmpz

from orbitcert.adaboost.matrix import SignMatrix, parse_sign, validate_counts
from orbitcert.bundle.files import read_bytes
from orbitcert.errors import BadInput
from orbitcert.exact.text import parse_integer
from orbitcert.orbit.instance import DEFAULT_STEPS, StepLimit
from orbitcert.plain_yaml import MAX_BYTES, read_yaml, validate
from orbitcert.record import Record

MAX_SIDE = 20_000
MAX_ENTRIES = 1_000_000

_DASHES = str.maketrans("\N{MINUS SIGN}\N{EN DASH}", "--")
_NUMERIC = re.compile(r"[+-]?(\d+\.?\d*|\.\d+)([eE][+-]?\d+)?|[+-]")


class MatrixFile(Record):
    """`counts` is empty if the file gives none."""

    matrix: SignMatrix
    counts: list[fmpz] = []  # noqa: RUF012 (msgspec copies the default)
    kind: Literal["orbit"] = "orbit"
    max_steps: StepLimit = DEFAULT_STEPS

    def __post_init__(self) -> None:
        _refuse_large(len(self.matrix), len(self.matrix[0]))
        if self.counts:
            validate_counts(self.matrix, self.counts)


class Line(NamedTuple):
    number: int
    cells: list[str]


def read_matrix(path: Path) -> MatrixFile:
    if path.suffix.lower() in (".yaml", ".yml", ".json"):
        return validate(path, _keyed(path, read_yaml(path)), MatrixFile)
    try:
        return _parse_table(read_bytes(path, MAX_BYTES).decode("utf-8-sig"))
    except UnicodeDecodeError as error:
        line = error.object[: error.start].count(b"\n") + 1
        raise BadInput(f"{path}: line {line}: not UTF-8 text; save the file as CSV in UTF-8") from error
    except ValueError as error:
        raise BadInput(f"{path}: {error}") from error


def _keyed(path: Path, document: object) -> object:
    """The rows may stand alone, or under `rows`."""
    if not isinstance(document, dict):
        return {"matrix": document}
    if document.get("kind") in ("adaboost", "adam"):
        raise BadInput(f"{path}: kind: this instance is not one matrix; give it to `orbitcert prove`")
    if "rows" in document and "matrix" not in document:
        return {"matrix" if key == "rows" else key: value for key, value in document.items()}
    return document


def _refuse_large(rows: int, columns: int) -> None:
    if max(rows, columns) > MAX_SIDE or rows * columns > MAX_ENTRIES:
        raise ValueError(f"past the limit of {MAX_SIDE:,} rows or columns, and {MAX_ENTRIES:,} entries")


def _parse_table(text: str) -> MatrixFile:
    texts = [(n, line) for n, line in enumerate(text.translate(_DASHES).splitlines(), 1) if line.strip()]
    _refuse_large(len(texts) // 2, 1)  # before the work of splitting; up to half may be empty rows
    lines = [Line(n, _cells(n, line)) for n, line in texts if not line.lstrip().startswith("#")]
    lines = [line for line in lines if line.cells]
    width = len(lines[-1].cells) if lines else 0
    start = next((k for k, line in enumerate(lines) if not _is_heading(line.cells, width)), None)
    if start is None:
        raise ValueError("no row of +1 and -1 was found")
    body, names = lines[start:], lines[start - 1].cells if start else []
    _refuse_large(len(body), len(body[0].cells))
    for line in body:
        if len(line.cells) != len(body[0].cells):
            sizes = f"{len(line.cells)} entries, and line {body[0].number} has {len(body[0].cells)}"
            raise ValueError(f"line {line.number} has {sizes}")
    return _parse_body(body, names)


def _cells(number: int, line: str) -> list[str]:
    """Up to the last that is not empty. Where a semicolon or tab separates, `1,0` has a decimal comma."""
    delimiter = next((mark for mark in ";\t," if mark in line.strip()), " ")
    if re.search(r",\s*\t", line) and ";" not in line:
        delimiter = ","
    plain = " ".join(line.split()) if delimiter == " " else line
    try:
        cells = [
            cell.strip() for cell in next(csv.reader([plain], delimiter=delimiter, skipinitialspace=True))
        ]
    except csv.Error as error:
        raise ValueError(f"line {number}: {error}") from None
    while cells and not cells[-1]:
        cells.pop()
    if len(cells) == 1 and re.fullmatch(r"[+-]+|[+\-\d. ]+", cells[0]):
        return list(cells[0]) if set(cells[0]) <= set("+-") else cells[0].split()
    return cells if delimiter == "," else [re.sub(r"(?<=1),(?=0+$)", ".", cell) for cell in cells]


def _is_heading(cells: Sequence[str], width: int) -> bool:
    """A title or a header. A row of signs with a slip in it is neither, so that it is never skipped."""
    words = [cell for cell in cells if cell and not _NUMERIC.fullmatch(cell)]
    numbers = [cell for cell in cells if _NUMERIC.fullmatch(cell)]
    if _counts_up(numbers) or not any(
        cell.rstrip("0").rstrip(".").lstrip("+-") in ("1", "") for cell in numbers
    ):
        return bool(words or _counts_up(numbers))
    return len(words) >= len(numbers) and len(cells) != width


def _counts_up(cells: Sequence[str]) -> bool:
    """0, 1, 2, … or 1, 2, …: these label rows or columns, and cannot be signs."""
    return "2" in cells[:3] and any(list(cells) == [str(k + n) for k in range(len(cells))] for n in (0, 1))


def _parse_body(body: Sequence[Line], names: Sequence[str]) -> MatrixFile:
    columns = list(zip(*(line.cells for line in body), strict=True))
    # A header may leave out the name of the row labels, so it is aligned on the right.
    named = dict(zip(range(len(columns) - 1, -1, -1), reversed(names), strict=False))
    counted = next((k for k, name in named.items() if name.lower() in ("count", "counts")), None)
    first = next(k for k, cells in enumerate(columns) if any(cells))
    first += first != counted and _labels_rows(columns[first])
    kept = [k for k in range(first, len(columns)) if k != counted]
    if not kept:
        raise ValueError(f"line {body[0].number}: no column of +1 and -1 was found")
    signs: dict[str, int] = {}
    for line in body:
        for k in kept:
            if (cell := line.cells[k]) not in signs:
                signs[cell] = _sign(cell, f"line {line.number}, entry {k + 1}")
    matrix = SignMatrix(tuple(signs[line.cells[k]] for k in kept) for line in body)
    return MatrixFile(matrix, [] if counted is None else [_count(line, counted) for line in body])


def _labels_rows(cells: Sequence[str]) -> bool:
    names = len(cells) > 1 and all(re.search(r"[^\W\d]", c) and not _NUMERIC.fullmatch(c) for c in cells)
    return _counts_up(cells) or (names and len(set(cells)) == len(cells))


def _sign(cell: str, place: str) -> int:
    if not cell:
        raise ValueError(f"{place} is empty")
    try:
        return parse_sign(cell)
    except ValueError as error:
        zero = "; a 0 may mean right, wrong or no vote, so write +1 for right and -1 for wrong"
        raise ValueError(f"{place}: {error}{zero if set(cell) <= set('0.,') else ''}") from None


def _count(line: Line, k: int) -> fmpz:
    try:
        if re.search(r"[.,]\d{3}$", line.cells[k]):
            raise ValueError("a count must be written without a separator of thousands")
        return parse_integer(line.cells[k])
    except ValueError as error:
        raise ValueError(f"line {line.number}, entry {k + 1}: {error}") from None
