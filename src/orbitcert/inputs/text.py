"""Text files as lines of cells."""

import csv
import re
from collections.abc import Iterator, Sequence

import webencodings

from orbitcert.inputs import notations
from orbitcert.inputs.cells import NUMBER, SIGN, Line, Sheet, refuse_large, words

_DASHES = str.maketrans("\N{MINUS SIGN}\N{EN DASH}", "--")
_LINE_ENDS = "\n\r\v\f\x1c\x1d\x1e\x85\u2028\u2029"  # those of `str.splitlines`
_COMMENT = re.compile(r"\s*(?:#+|%+)(?:\s|$)")  # not a spreadsheet's #N/A
_COMMENT_AFTER_ROW = re.compile(r"([-+\d\s.,;eE&\\\[\]]+)\s[#%] +(\S.*)")
_DECORATION = re.compile(r"```\w*|sep=.|\|?( *:?-{2,}:? *\|)+( *:?-{2,}:?)?")  # of Markdown and Excel


def read_text(data: bytes) -> Sheet:
    """A comment leaves an empty line behind, so that the lines keep their numbers."""
    texts = _decode(data).translate(_DASHES).splitlines()
    comments, cells = [], 0
    for k, text in enumerate(texts):
        if mark := _COMMENT.match(text):
            texts[k], comment = "", text[mark.end() :]
        elif ("#" in text or "%" in text) and (row := _COMMENT_AFTER_ROW.fullmatch(text)):
            texts[k], comment = row.groups()
        elif _DECORATION.fullmatch(text.strip()):
            texts[k], comment = "", ""
        else:
            continue
        comments.append(Line(k + 1, next(_split([comment])).cells))
        refuse_large(1, cells := cells + len(comments[-1].cells))
    start, enclosed = notations.enclosed_rows(texts)
    lines = notations.join_blocks(list(_split(texts[:start])))
    return Sheet([*lines, *enclosed], comments)


def _decode(data: bytes) -> str:
    """UTF-8, or UTF-16 if the file begins with its byte-order mark."""
    advice = "not UTF-8 text; save the file as CSV in UTF-8, or as .xlsx"
    try:
        text, _ = webencodings.decode(data, "utf-8", errors="strict")
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise ValueError(f"line {line}: {advice}") from error
    if "\0" in text:
        line = text.count("\n", 0, text.index("\0")) + 1
        raise ValueError(f"line {line}: it has a null character, so it is {advice}")
    lines = max((text.count(end) for end in _LINE_ENDS if end in text), default=1)
    refuse_large(lines // 2, 1)  # every other line may be empty
    return text


def _split(texts: Sequence[str]) -> Iterator[Line]:
    separator = _separator(texts)
    refuse_large(1, sum(text.count(separator) for text in texts) if separator != " " else 1)
    reader = csv.reader(
        (_trim(text, separator) + "\n" for text in texts), delimiter=separator, skipinitialspace=True
    )
    number, total = 1, 0
    try:
        for row in reader:
            if reader.line_num > number:
                _refuse_swallowed_rows(number, row, separator)
            line = Line(number, list(map(str.strip, row))).with_signs_apart()
            refuse_large(1, total := total + len(line.cells))
            yield line
            number = reader.line_num + 1
    except csv.Error as error:
        raise ValueError(f"line {number}: {error}") from None


def _refuse_swallowed_rows(number: int, row: Sequence[str], separator: str) -> None:
    """A quoted cell may have several lines. One that a stray quotation mark opens has a row's separators."""
    if any("\n" in cell and cell.count(separator) >= max(len(row) - 1, 1) for cell in row):
        raise ValueError(f"line {number}: a quoted cell takes in what may be rows; close it on this line")


def _separator(texts: Sequence[str]) -> str:
    """That of the last line which is mostly numbers, so that no title decides it."""
    filled = [text for text in texts[-50:] if text.strip()] or [text for text in texts if text.strip()][-1:]
    sample = next((text for text in reversed(filled) if _is_numeric(text)), filled[-1] if filled else "")
    bare = re.sub(r'"[^"]*"|\[\d*,\d*\]', "x", sample[:10_000]).strip()  # R's [1,] is one cell
    if re.search(r"[\s,]", bare) and bare.count(";") == 1:
        bare = bare.removesuffix(";")  # it ends a row, as in MATLAB
    bare = re.sub(r",\s+", ",", bare)
    return next((mark for mark in ";\t|&," if mark in bare), " ")


def _is_numeric(text: str) -> bool:
    cells = re.findall(r'[^\s,;|&"]+', text[:10_000])
    numbers = [cell for cell in cells if NUMBER.fullmatch(cell[:100]) or SIGN.fullmatch(cell)]
    return 2 * len(numbers) > len(cells)


def _trim(text: str, separator: str) -> str:
    """Remove what borders a row and is no cell."""
    if separator == "|":
        return text.strip().removeprefix("|").removesuffix("|")
    if separator == "&":
        return text.strip().removesuffix("\\\\")
    if separator == " ":
        return " ".join(words(text)).removesuffix(";")
    return text.removesuffix(";") if separator == "," else text
