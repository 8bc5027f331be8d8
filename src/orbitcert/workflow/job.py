"""One Snakemake job: run a module as a program, and leave a receipt. Needs the standard library alone."""

import runpy
import sys
from argparse import REMAINDER, ArgumentParser
from collections.abc import Sequence
from pathlib import Path

from orbitcert.bundle.canonical import code_digest
from orbitcert.bundle.layout import ENDORSEMENTS
from orbitcert.errors import BadInput
from orbitcert.workflow.receipt import digests_of, write_receipt

# The checker works in an interpreter of its own, with these libraries.
IN_CHILDREN = {"orbitcert.checker": ("pyyaml", "sympy")}


def run_job(code: str, inputs: Sequence[Path], outputs: Sequence[Path], command: Sequence[str]) -> None:
    """The last of `outputs` is the receipt. `code` is the digest of the source that planned the run."""
    *products, receipt = outputs
    for name in ENDORSEMENTS:
        products[0].with_name(name).unlink(missing_ok=True)
    if code != code_digest():
        raise BadInput("the source has changed since the run began, or the image was built from other source")
    consumed = digests_of(inputs)
    sys.argv = list(command)
    try:
        runpy.run_module(command[0], run_name="__main__")
    except SystemExit as stop:
        if stop.code:
            raise
    produced = digests_of(products)
    write_receipt(receipt, consumed | produced, IN_CHILDREN.get(command[0], ()))
    for name, digest in produced.items():
        print(f"{digest}  {name}")


def main() -> int:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--code", required=True)
    parser.add_argument("--inputs", type=Path, nargs="+", required=True)
    parser.add_argument("--outputs", type=Path, nargs="+", required=True)
    parser.add_argument("--run", nargs=REMAINDER, required=True)
    options = parser.parse_args()
    try:
        run_job(options.code, options.inputs, options.outputs, options.run)
    except BadInput as error:
        print(f"orbitcert: {error}", file=sys.stderr)
        return 2
    return 0


if __name__ == "__main__":
    raise SystemExit(main())
