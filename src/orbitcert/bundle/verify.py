"""Who signed a bundle, and whether it is still what they signed. Needs the standard library and OpenSSH."""

import os
from collections.abc import Collection
from pathlib import Path
from typing import NamedTuple

from orbitcert.bundle import ssh
from orbitcert.bundle.canonical import digest
from orbitcert.bundle.chain import Rejected, follow_chain, printable
from orbitcert.bundle.files import read_bytes
from orbitcert.bundle.layout import MAX_FILE_BYTES, SIGNATURE, STATEMENT
from orbitcert.bundle.statement import parse_statement
from orbitcert.errors import BadInput

MAX_STATEMENT_BYTES = 1_000_000
MAX_BUNDLE_BYTES = 64_000_000


class Verified(NamedTuple):
    signer: str  # as the reader's signers file names them
    files: tuple[str, ...]
    code: str
    theorem: str


class Added(Rejected):
    """No stage wrote this file."""

    def __init__(self, file: str) -> None:
        super().__init__(file, "added: no stage writes it and no signature covers it")
        self.stage, self.args = "none", (f"{file!r}: {self.reason}",)


def verify(bundle: Path | str, signers: Path | str) -> Verified:
    """Test the signature, every digest and the chain. Raises `Rejected`, or else `BadInput`."""
    bundle, signers = Path(bundle), Path(signers)
    if not bundle.is_dir():
        raise BadInput(f"{bundle}: not a folder")
    if any(path.is_relative_to(bundle.resolve()) for path in (signers.resolve(), signers.parent.resolve())):
        raise BadInput(f"{signers}: lies in the bundle; get the signer's key by a channel that you trust")
    text = read_bytes(signers, MAX_STATEMENT_BYTES).decode("utf-8-sig", errors="replace")
    lines = [line.strip() for line in text.splitlines()]
    entries = [line for line in lines if line and not line.startswith("#")]
    if not any(word.startswith("AAAA") for line in entries for word in line.split()[2:]):
        raise BadInput(f"{signers}: expected UTF-8 lines of the form `NAME ssh-ed25519 AAAA...`")
    return verify_against(bundle, "\n".join(entries) + "\n")


def verify_against(bundle: Path, signers: str) -> Verified:
    """Like `verify`, given the text of a signers file."""
    signature = _read(bundle, SIGNATURE, MAX_STATEMENT_BYTES)
    statement = _read(bundle, STATEMENT, MAX_STATEMENT_BYTES)
    signer = ssh.signer(statement, signature, signers)
    if signer is None:
        if ssh.is_intact(statement, signature):
            raise Rejected(SIGNATURE, "made by a key that the signers file does not allow")
        raise Rejected(STATEMENT, f"{SIGNATURE} is not a signature of it: one of the two was altered")
    # From here on, only bytes that the signature covers are parsed.
    digests, predicate = parse_statement(statement)
    files: dict[str, bytes] = {}
    for name, signed in digests.items():
        files[name] = _read(bundle, name, MAX_FILE_BYTES)
        if sum(map(len, files.values())) > MAX_BUNDLE_BYTES:
            raise Rejected(name, f"takes the bundle past the limit of {MAX_BUNDLE_BYTES:,} bytes")
        if (found := digest(files[name])) != signed:
            twin = next((other for other in digests if digests[other] == found), None)
            raise Rejected(name, f"swapped: it holds what was signed as {twin}" if twin else "altered")
    refuse_added(bundle, {*digests, STATEMENT, SIGNATURE})
    chain = follow_chain(files)
    for key, value in chain._asdict().items():
        if predicate.get(key) != value:
            raise Rejected(STATEMENT, f"its `{key}` is not that of the artifacts")
    return Verified(printable(signer), tuple(files), *chain)


def refuse_added(bundle: Path, names: Collection[str]) -> None:
    with os.scandir(bundle) as entries:
        for entry in entries:
            if entry.name not in names:
                raise Added(entry.name)


def _read(bundle: Path, name: str, limit: int) -> bytes:
    if not os.path.lexists(bundle / name):
        raise Rejected(name, "missing")
    try:
        return read_bytes(bundle / name, limit, follow_links=False)
    except BadInput as error:
        raise Rejected(name, str(error).removeprefix(f"{bundle / name}: ")) from error
