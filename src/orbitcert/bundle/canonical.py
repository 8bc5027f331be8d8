"""One spelling for each JSON value, and the digests that tie a bundle together."""

import json
import os
from functools import cache
from hashlib import sha256
from pathlib import Path

PACKAGE = Path(__file__).parents[1]
# A wheel carries the workflow and the instances here. A checkout has them at its root.
SHARE = PACKAGE / "share"
SOURCE_SUFFIXES = (".py", ".j2", ".css", ".js", ".json")


def canonical_json(value: object) -> bytes:
    return json.dumps(value, indent=1, sort_keys=True, ensure_ascii=False, allow_nan=False).encode() + b"\n"


def digest(data: bytes) -> str:
    return sha256(data).hexdigest()


def source_digests() -> dict[str, str]:
    """The digest of each source file and template, by its path within the package."""
    digests = {}
    for folder, subfolders, names in os.walk(PACKAGE):
        subfolders[:] = [
            name for name in subfolders if name[0] != "." and name not in ("__pycache__", SHARE.name)
        ]
        for name in names:
            if name.endswith(SOURCE_SUFFIXES) and name[0] != ".":
                path = Path(folder, name)
                digests[path.relative_to(PACKAGE).as_posix()] = digest(path.read_bytes())
    return digests


@cache
def code_digest() -> str:
    """A digest of the package's source and templates, the same in a checkout and in an installation."""
    return digest(canonical_json(source_digests()))
