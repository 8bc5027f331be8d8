"""The audit of what a source text prints about an instance."""

from orbitcert.adam.instance import Adam
from orbitcert.audit import Audit


def run(adam: Adam, printed: object) -> Audit:
    return Audit()
