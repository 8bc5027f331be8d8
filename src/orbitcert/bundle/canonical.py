"""One spelling for each JSON value, and the digests that tie a bundle together."""

import json
from functools import cache
from hashlib import sha256
from pathlib import Path

PACKAGE = Path(__file__).parents[1]


def canonical_json(value: object) -> bytes:
    return json.dumps(value, indent=1, sort_keys=True, ensure_ascii=False, allow_nan=False).encode() + b"\n"


def digest(data: bytes) -> str:
    return sha256(data).hexdigest()


@cache
def code_digest() -> str:
    """A digest of the package's source and templates, the same in a checkout and in an installation."""
    sources = (path for path in PACKAGE.rglob("*") if path.suffix in (".py", ".j2", ".css"))
    return digest(
        canonical_json({p.relative_to(PACKAGE).as_posix(): digest(p.read_bytes()) for p in sources})
    )
