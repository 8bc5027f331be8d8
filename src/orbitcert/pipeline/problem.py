"""From what a user gives to what is proved. `prove` and the workflow both begin here, and so agree."""

from importlib import import_module
from pathlib import Path

from orbitcert.bundle.layout import PRINTED
from orbitcert.pipeline.instance import Source, claims_path, load_instance, read_claims
from orbitcert.pipeline.kinds import load_kind
from orbitcert.pipeline.proof import Proof


def load_problem(source: Source) -> tuple[Proof, tuple[str, ...], tuple[Path, ...]]:
    """The proof to make, notes that must reach the user, and the files that were read."""
    given, notes, files = load_instance(source)
    if files and (claims := read_claims(files[0])):
        claims_file = claims_path(files[0])
        is_copy = claims_file.name == PRINTED  # a bundle's own, whose theorem has been chosen
        if is_copy or any(stage.audits for stage in load_kind(given.kind).stages):
            return Proof(given, claims, claims_file), notes, files
        notes = (*notes, f"left out {claims_file.name}: the kind {given.kind} has no audit of claims")
    if given.kind != "orbit":
        return Proof(given), notes, files
    # Three theorems may apply to one matrix. Like the theorems, the module that picks one is found by name.
    choice = import_module("orbitcert.orbit.choose").choice(given)
    return choice.proof, (*notes, *choice.notes), files
