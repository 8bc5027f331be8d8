"""SSH signatures and keys. All cryptography is OpenSSH's."""

import os
import subprocess
from base64 import b64decode, b64encode
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from orbitcert.bundle.files import write_atomically
from orbitcert.errors import BadInput

NAMESPACE = "orbitcert"
IDENTITY = "orbitcert"  # the name under which a user's own signers file lists their key


def _keygen(*arguments: str | Path, stdin: bytes = b"") -> subprocess.CompletedProcess[bytes]:
    try:
        # Without a terminal, a key that needs a passphrase fails at once and does not hang a job.
        return subprocess.run(
            ["ssh-keygen", *arguments], input=stdin, capture_output=True, start_new_session=True
        )
    except FileNotFoundError as error:
        raise BadInput("ssh-keygen: not found; install OpenSSH 8.2 or later") from error


def _complaint(process: subprocess.CompletedProcess[bytes]) -> str:
    lines = process.stderr.decode(errors="replace").splitlines()
    return " ".join(line for line in lines if not line.startswith(("@", "Signing data")))


def sign(message: bytes, key: Path, namespace: str = NAMESPACE) -> bytes:
    # Through standard input: given a file name, ssh-keygen keeps an old signature and still exits with 0.
    process = _keygen("-Y", "sign", "-f", key.absolute(), "-n", namespace, stdin=message)
    if process.returncode:
        raise BadInput(
            f"{key}: cannot sign: {_complaint(process)} (a key with a passphrase must be in ssh-agent)"
        )
    return process.stdout


def signer(message: bytes, signature: bytes, signers: str) -> str | None:
    """The name that the text of a signers file gives to whoever signed `message`, if it has one."""
    with TemporaryDirectory() as folder:
        allowed, signed = Path(folder, "signers"), Path(folder, "signature")
        allowed.write_text(signers, encoding="utf-8")
        signed.write_bytes(signature)
        files = ("-f", allowed, "-s", signed)
        for name in _keygen("-Y", "find-principals", *files).stdout.decode(errors="replace").splitlines():
            if _keygen("-Y", "verify", *files, "-I", name, "-n", NAMESPACE, stdin=message).returncode == 0:
                return name
    return None


def is_intact(message: bytes, signature: bytes) -> bool:
    """Whether some key signed `message`. This only helps to explain a refusal: it confers no trust."""
    with TemporaryDirectory() as folder:
        signed = Path(folder, "signature")
        signed.write_bytes(signature)
        return _keygen("-Y", "check-novalidate", "-n", NAMESPACE, "-s", signed, stdin=message).returncode == 0


def signers_line(key: Path) -> str:
    """The line that lists `key` in a signers file. It comes from a trial signature, so the key is usable."""
    blob = b64decode(b"".join(sign(b"", key, f"{NAMESPACE}-trial").splitlines()[1:-1]))
    public = _wire_string(blob[len(b"SSHSIG") + 4 :])  # after the magic and the version
    return f'{IDENTITY} namespaces="{NAMESPACE}" {_wire_string(public).decode()} {b64encode(public).decode()}'


def _wire_string(data: bytes) -> bytes:
    return data[4 : 4 + int.from_bytes(data[:4])]


def default_key() -> Path:
    folder = Path(os.environ.get("XDG_CONFIG_HOME", ""))
    return (folder if folder.is_absolute() else Path.home() / ".config") / "orbitcert" / "key"


def signers_beside(key: Path) -> Path:
    return key.with_name("signers")


def ensure_key(key: Path) -> None:
    """Make the key if there is none, and list it in the signers file beside it. No key is ever replaced."""
    signers, is_new = signers_beside(key), not key.exists()
    if is_new:
        key.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        with TemporaryDirectory(dir=key.parent) as folder:
            fresh = Path(folder, "key")
            process = _keygen("-q", "-t", "ed25519", "-N", "", "-C", IDENTITY, "-f", fresh)
            if process.returncode:
                raise BadInput(f"{key}: cannot be made: {_complaint(process)}")
            with suppress(FileExistsError):  # a concurrent run was first
                key.hardlink_to(fresh)
    if is_new or not signers.exists():
        lines = signers.read_bytes().splitlines() if signers.exists() else []
        lines.append(signers_line(key).encode())
        write_atomically(signers, b"".join(line + b"\n" for line in dict.fromkeys(lines)))
