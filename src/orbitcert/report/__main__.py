"""`python -m orbitcert.report BUNDLE` or `... --index RESULTS NAME...`: one Snakemake job."""

import sys

from orbitcert.errors import BadInput
from orbitcert.report import write_index, write_report

if __name__ == "__main__":
    try:
        match sys.argv[1:]:
            case ["--index", results, *names]:
                write_index(results, names)
            case [bundle]:
                write_report(bundle)
            case _:
                raise BadInput("expected BUNDLE, or --index RESULTS NAME...")
    except BadInput as error:
        print(f"orbitcert: {error}", file=sys.stderr)
        raise SystemExit(2) from None
