"""The command line. Each command is a module here with `arguments(parser)` and `run(options)`.

A command imports its machinery inside `run`, so that `--help` is quick and `check` never loads FLINT.
"""

import argparse
import sys
from collections.abc import Sequence
from importlib import import_module
from io import TextIOWrapper

from orbitcert.errors import BadInput

COMMANDS = [
    "run",
    "prove",
    "check",
    "report",
    "verify",
    "search",
    "orbit",
    "map",
]


def main(argv: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser(
        prog="orbitcert",
        description="Prove what learning algorithms do in the long run, and audit the proofs.",
        epilog="Exit status: 0 holds, 1 does not hold or is undecided, 2 bad input.",
    )
    commands = parser.add_subparsers(dest="command", metavar="COMMAND", required=True)
    modules = {name: import_module(f"orbitcert.cli.{name}") for name in COMMANDS}
    for name, module in modules.items():
        module.arguments(commands.add_parser(name, help=module.__doc__, description=module.__doc__))
    if isinstance(sys.stdout, TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # a verdict must not be lost to an ASCII terminal
    options = parser.parse_args(argv)
    try:
        status: int = modules[options.command].run(options)
    except BrokenPipeError:  # the reader, such as `head`, has seen enough
        return 141
    except (BadInput, OSError) as error:
        print(f"orbitcert: {error}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130
    return status
