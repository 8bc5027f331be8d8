from typing import Any

from orbitcert.audit import Audit


def run(instance: Any, **rest: Any) -> Audit:
    return Audit()
