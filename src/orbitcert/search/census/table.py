"""From the shards to the table and its summary. Neither depends on the number of shards."""

import json
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from math import factorial
from pathlib import Path

from orbitcert.bundle.files import write_atomically
from orbitcert.errors import BadInput
from orbitcert.search.census.lines import Case
from orbitcert.search.census.settings import EVERY_ORDER, FIRST_LINES, SUMMARY, TABLE
from orbitcert.search.census.shard import matrices
from orbitcert.search.files import aligned, read_list, write_csv
from orbitcert.search.finds import signs

# For each number of rows, the lines of each matrix.
Results = dict[int, list[list[Case]]]

CAUSES = {
    "no_perfect_column": "perfect column",
    "positive_margin": "margin at most 0",
    "repeating_word": "no repeating word",
    "vanishing_rows": "slow decay",
    "contraction": "no contraction",
    "close_entry": "still settling",
    "strict_word": "no lasting lead",
}


def gather(most_rows: int, shards: Iterable[Path]) -> Results:
    """Raises `BadInput` unless each matrix is there once, with all the orders that the census covers."""
    found: dict[tuple[int, frozenset[int]], list[Case]] = {}
    for path in shards:
        for line in read_list(path, list[Case]):
            found.setdefault((line.rows, frozenset(line.columns)), []).append(line)
    results = {
        rows: [found.pop((rows, frozenset(columns)), []) for columns in matrices(rows)]
        for rows in range(1, most_rows + 1)
    }
    if found or not all(_is_whole(lines) for each in results.values() for lines in each):
        raise BadInput("the census's shards do not hold each matrix once; delete them, and run it again")
    return results


def _is_whole(lines: Sequence[Case]) -> bool:
    if not lines or lines[0].rows > EVERY_ORDER:
        return len(lines) == 1
    return sum(line.orders for line in lines) == factorial(len(lines[0].columns))


def cause(line: Case) -> str:
    if line.verdict == "rejected":
        return "rejected by the checker"
    if "there is a tie in the limit" in line.reason:
        return "tie in the limit"
    return CAUSES.get(line.hypothesis, line.hypothesis)


def table(results: Results) -> Iterator[list[object]]:
    for rows, each in results.items():
        for number, lines in enumerate(each, start=1):
            for line in lines:
                matrix = json.dumps(signs(line.columns, rows), separators=(",", ":"))
                proved = [line.margin, line.period, line.up_to_twins, line.misses_margin]
                yield [rows, number, matrix, line.orders, line.verdict, *proved, cause(line), line.reason]


def summary(results: Results) -> str:
    counts = [_counts(rows, each) for rows, each in results.items()]
    headings, cells = list(counts[0]), [[f"{n:,}" for n in line.values()] for line in counts]
    text = [FIRST_LINES[SUMMARY], "", *aligned([headings, *cells], str.rjust)]
    few = [lines for rows, each in results.items() if rows <= EVERY_ORDER for lines in each]
    text += _findings(f"On {min(max(results), EVERY_ORDER)} rows or fewer, with every order", few)
    for rows in range(EVERY_ORDER + 1, max(results) + 1):
        text += _findings(f"On {rows} rows, with one order", results[rows])
    return "\n".join([*text, ""])


def _counts(rows: int, each: Sequence[list[Case]]) -> dict[str, int]:
    excluded = Counter(lines[0].hypothesis for lines in each if lines[0].verdict == "excluded")
    return {
        "rows": rows,
        "matrices": len(each),
        "perfect column": excluded["no_perfect_column"],
        "margin at most 0": excluded["positive_margin"],
        "the rest": len(each) - excluded.total(),
        "proved": sum(map(_is_proved, each)),
        "proofs": len(_proofs(each)),
        "orders": sum(line.orders for line in _proofs(each)),
    }


def _is_proved(lines: Sequence[Case]) -> bool:
    return all(line.verdict == "proved" for line in lines)


def _proofs(each: Sequence[list[Case]]) -> list[Case]:
    return [line for lines in each for line in lines if line.verdict == "proved"]


def _findings(scope: str, each: Sequence[list[Case]]) -> list[str]:
    rest = [lines for lines in each if lines[0].verdict != "excluded"]
    if not rest:
        return ["", f"{scope} of the columns, no matrix has a positive margin and no perfect column."]
    proved = sum(map(_is_proved, rest))
    share = 1000 * proved // len(rest) / 10  # rounded down, so that 100% means all
    longest = max((line.period or 0 for line in _proofs(rest)), default=0)
    misses = sum(any(line.misses_margin for line in lines) for lines in rest)
    causes = Counter(text for lines in rest for text in sorted({cause(line) for line in lines} - {""}))
    return [
        "",
        f"{scope} of the columns, AdaBoost is proved to converge to a cycle on",
        f"{proved:,} of the {len(rest):,} matrices with a positive margin and no perfect column ({share}%).",
        f"  longest period: {longest:,}",
        f"  proved to miss the maximum margin: {misses:,}",
        *(f"  not proved, {text}: {count:,}" for text, count in causes.most_common()),
    ]


def publish(most_rows: int, shards: Iterable[Path], folder: Path) -> str:
    """Write the table and the summary into `folder`, and return the summary."""
    results = gather(most_rows, shards)
    text = summary(results)
    write_csv(folder / TABLE, FIRST_LINES[TABLE], table(results))
    write_atomically(folder / SUMMARY, text.encode())
    return text
