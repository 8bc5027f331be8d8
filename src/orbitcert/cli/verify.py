"""Test a bundle's signature, its digests and their chain."""

from argparse import ArgumentParser, Namespace
from pathlib import Path


def arguments(parser: ArgumentParser) -> None:
    parser.add_argument("bundle", type=Path, metavar="DIR", help="a signed bundle")
    parser.add_argument(
        "--signers",
        type=Path,
        metavar="FILE",
        required=True,
        help="the keys that you trust, a line `NAME ssh-ed25519 AAAA...` for each;"
        " your own is in ~/.config/orbitcert/signers",
    )


def run(options: Namespace) -> int:
    from orbitcert.bundle.chain import Rejected
    from orbitcert.bundle.verify import verify

    try:
        verified = verify(options.bundle, options.signers)
    except Rejected as rejection:
        print(f"not verified: {rejection}")
        return 1
    print(f"verified: {len(verified.files)} files signed by {verified.signer}, made by code {verified.code}")
    print(f"The signer's checker accepted:\n{verified.theorem}")
    return 0
