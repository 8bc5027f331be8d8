"""From a folder to an answer. `check` runs this module in a process of its own."""

import json
import os
import sys
from importlib import import_module
from pathlib import Path

from .answer import Answer, Rejected, require
from .bundle import Bundle
from .shapes import one_of, parse

KINDS = ["adaboost", "adam", "fork", "orbit"]
NOT_CHECKED = """\
Not checked: the signature and report, printed.yaml and claims.json, fields called notes or reason,
and the evidence for a corollary that is not stated above."""


def examine(folder: Path) -> Answer:
    bundle = Bundle(folder)
    try:
        instance = bundle.open()
        kind = parse(one_of(*KINDS), instance.get("kind"), "instance.yaml: kind")
        statement = import_module(f"orbitcert.checker.{kind}").verify(instance, bundle)
        # A reader would take this table for the problem, so the kind's checker must have read it.
        foreign = bundle.has("matrix.csv") and "matrix.csv" not in bundle.digests
        require(not foreign, "conclusion", "matrix.csv is here, and is not what the theorem is about")
        status, text = 0, f"{statement}\n{NOT_CHECKED}"
    except Rejected as rejection:
        status, text = 2 if rejection.reason in ("no_bundle", "too_large") else 1, str(rejection)
    return Answer(status, text, bundle.code, bundle.digests)


if __name__ == "__main__":
    # SymPy would compute with FLINT, and some of its modules import FLINT whatever the setting.
    os.environ["SYMPY_GROUND_TYPES"] = "python"
    sys.modules["flint"] = None  # type: ignore[assignment]
    for argument in sys.argv[1:]:  # one line for each bundle
        print(json.dumps(examine(Path(argument))._asdict()))
