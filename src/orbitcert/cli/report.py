"""Write a bundle's report.html and constants.tex."""

from argparse import ArgumentParser, Namespace
from pathlib import Path


def arguments(parser: ArgumentParser) -> None:
    parser.add_argument("bundle", type=Path, metavar="DIR", help="a bundle, such as `prove` writes")


def run(options: Namespace) -> int:
    from orbitcert.report import write_report

    print(write_report(options.bundle))
    return 0
