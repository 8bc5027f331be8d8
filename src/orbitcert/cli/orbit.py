"""Run AdaBoost rigorously on one matrix, and prove what it does in the long run."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from orbitcert.errors import BadInput


def arguments(parser: ArgumentParser) -> None:
    parser.add_argument("matrix", type=Path, metavar="MATRIX", help="a CSV or YAML file of +1 and -1")
    parser.add_argument("--counts", metavar="N,N,...", help="how often each row is taken (default: once)")
    parser.add_argument("--steps", type=int, metavar="N", help="the certain steps to report (default: 1000)")
    parser.add_argument("--out", type=Path, metavar="DIR", help="write the proof's bundle to this folder")
    parser.add_argument("--csv", type=Path, metavar="FILE", help="write each step's column, edge and weights")
    parser.add_argument("--plot", type=Path, metavar="FILE", help="draw the edges, as SVG")


def run(options: Namespace) -> int:
    from orbitcert.exact.text import parse_integer
    from orbitcert.orbit.examine import STEPS, examine

    try:
        entries = None if options.counts is None else options.counts.replace(",", " ").split()
        counts = None if entries is None else [parse_integer(entry) for entry in entries]
    except ValueError as error:
        raise BadInput(f"--counts: {error}") from error
    steps = STEPS if options.steps is None else options.steps
    finding = examine(
        options.matrix,
        counts,
        steps=steps,
        out=options.out,
        csv=options.csv,
        plot=options.plot,
        progress=True,
    )
    print(finding.summary())
    if options.out:
        print(f"bundle: {options.out}" if finding.theorem else "bundle: none was written for this matrix")
    return 0 if finding.verdict == "proved" else 1
