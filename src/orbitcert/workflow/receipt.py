"""Receipts: what each job read and wrote, by digest, kept outside the bundle.

Snakemake goes by modification times, and a bundle's own chain does not pin its last files. A file is current
only if a receipt says that this code made these very bytes from the bytes that are there now.
"""

import json
import sys
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from orbitcert.bundle.canonical import canonical_json, code_digest, digest
from orbitcert.bundle.files import read_bytes, write_atomically
from orbitcert.bundle.layout import MAX_FILE_BYTES
from orbitcert.errors import BadInput

LIBRARIES = {"flint": "python-flint", "jinja2": "jinja2", "msgspec": "msgspec", "yaml": "pyyaml"}


class Receipt(NamedTuple):
    code: str
    files: dict[str, str]
    versions: dict[str, str]

    def covers(self, digests: Mapping[str, str]) -> bool:
        return self.code == code_digest() and self.files == digests


def digests_of(paths: Iterable[Path]) -> dict[str, str]:
    return {path.name: digest(read_bytes(path, MAX_FILE_BYTES)) for path in paths}


def write_receipt(path: Path, digests: dict[str, str], in_children: Sequence[str] = ()) -> None:
    """Also records the versions of Python and of the libraries used, in this process or `in_children`."""
    versions = {
        name: sys.modules[module].__version__ for module, name in LIBRARIES.items() if module in sys.modules
    }
    if in_children:
        from importlib.metadata import version  # too slow to import for every job

        versions |= {name: version(name) for name in in_children}
    versions["python"] = sys.version.split()[0]
    write_atomically(path, canonical_json(Receipt(code_digest(), digests, versions)._asdict()))


def read_receipt(path: Path) -> Receipt | None:
    try:
        return Receipt(**json.loads(read_bytes(path, MAX_FILE_BYTES)))
    except (BadInput, TypeError, ValueError):
        return None
