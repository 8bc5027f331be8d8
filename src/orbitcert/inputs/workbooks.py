"""Excel's .xlsx files as lines of cells."""

import io
import re
import warnings
import zipfile

from orbitcert.inputs.cells import MAX_CELLS, MAX_ROWS, NUMBER, Line, Sheet, quoted, refuse_large, spelled

MAX_UNPACKED_BYTES = 40_000_000

Sheets = dict[str, list[Line]]


def read_workbook(data: bytes) -> Sheet:
    """The one sheet that holds a table. A formula stands for the value that was saved with it."""
    sheets = _sheets(data, saved_values=False)
    if any(cell.startswith("=") for lines in sheets.values() for line in lines for cell in line.cells):
        for name, values in _sheets(data, saved_values=True).items():
            for line, saved in zip(sheets[name], values, strict=True):
                # A formula that was never computed stays, so that it is refused and not taken for empty.
                line.cells[:] = [value or cell for cell, value in zip(line.cells, saved.cells, strict=True)]
    tables = [name for name, lines in sheets.items() if any(map(_has_entries, lines))]
    if not tables:
        raise ValueError("no row of numbers was found")
    if len(tables) > 1:
        raise ValueError(f"the sheets {quoted(tables)} all hold numbers; save one of them alone")
    others = [name for name, lines in sheets.items() if name not in tables and any(x.filled for x in lines)]
    lines = [line.with_signs_apart() for line in sheets[tables[0]]]
    width = max(len(line.cells) for line in lines)
    refuse_large(len(lines), width)
    padded = [Line(number, cells + [""] * (width - len(cells))) for number, cells in lines]
    return Sheet(padded, notes=[f"skipped the sheet {name!r}: it holds no table" for name in others])


def _has_entries(line: Line) -> bool:
    return any(NUMBER.fullmatch(cell) or re.fullmatch("[+-]+|=.+", cell) for cell in line.cells)


def _sheets(data: bytes, saved_values: bool) -> Sheets:
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            # zipfile never unpacks more than the sizes that are declared here.
            fits = sum(entry.file_size for entry in archive.infolist()) <= MAX_UNPACKED_BYTES
            # openpyxl builds a row whole, however long it is. So the cells' tags are counted first.
            fits = fits and sum(archive.read(entry).count(b"<c") for entry in archive.infolist()) <= MAX_CELLS
        with warnings.catch_warnings(action="ignore"):  # about styles, which do not concern us
            sheets = _load(data, saved_values) if fits else None
    except Exception as error:  # a damaged workbook raises errors of many kinds
        raise ValueError("not a workbook that can be read; save it again as .xlsx or as CSV") from error
    if sheets is None:
        limits = f"{MAX_UNPACKED_BYTES:,} bytes unpacked, {MAX_ROWS:,} rows and {MAX_CELLS:,} cells"
        raise ValueError(f"past the limit of {limits}")
    return sheets


def _load(data: bytes, saved_values: bool) -> Sheets | None:
    """None if the workbook has too many rows or cells."""
    import openpyxl

    sheets: Sheets = {}
    rows = cells = 0
    for sheet in openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=saved_values).worksheets:
        sheet.reset_dimensions()  # a wrong declared size would cut rows off
        lines = sheets[sheet.title] = []
        for number, row in enumerate(sheet.iter_rows(values_only=True), 1):
            rows, cells = rows + 1, cells + len(row)
            if rows > MAX_ROWS or cells > MAX_CELLS:
                return None
            lines.append(Line(number, [_text(value) for value in row]))
    return sheets


def _text(value: object) -> str:
    if hasattr(value, "ref"):  # a formula that fills a range is an object, and not a text
        return f"={{{value.ref}}}"
    return "" if value is None else spelled(value).strip().replace("\N{MINUS SIGN}", "-")
