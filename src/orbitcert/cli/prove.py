"""Run every stage on one instance, in this process."""

from argparse import ArgumentParser, Namespace
from pathlib import Path


def arguments(parser: ArgumentParser) -> None:
    parser.add_argument("instance", type=Path, metavar="INSTANCE", help="an instance file")
    parser.add_argument("--out", type=Path, metavar="DIR", required=True, help="the folder for the artifacts")


def run(options: Namespace) -> int:
    from orbitcert.pipeline import prove

    theorem = prove(options.instance, options.out)
    print(theorem.summary())
    return 0 if theorem.verdict == "proved" else 1
