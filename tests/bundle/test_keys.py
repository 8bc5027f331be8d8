import os
import subprocess
from concurrent.futures import ThreadPoolExecutor

import pytest

from orbitcert.bundle import ssh
from orbitcert.errors import BadInput


def keygen(path, kind="ed25519", passphrase=""):
    subprocess.run(["ssh-keygen", "-q", "-t", kind, "-N", passphrase, "-f", path], check=True)
    return path


def test_the_key_is_made_once_and_is_private(tmp_path):
    key = tmp_path / "orbitcert" / "key"
    ssh.ensure_key(key)
    secret = key.read_bytes()
    ssh.ensure_key(key)
    assert key.read_bytes() == secret
    assert (key.stat().st_mode & 0o777, key.parent.stat().st_mode & 0o777) == (0o600, 0o700)
    assert sorted(path.name for path in key.parent.iterdir()) == ["key", "signers"]


def test_concurrent_runs_agree_on_one_key(tmp_path):
    key = tmp_path / "key"

    def sign(_):
        ssh.ensure_key(key)
        return ssh.sign(b"text", key)

    with ThreadPoolExecutor(6) as pool:
        (signature,) = set(pool.map(sign, range(6)))
    assert ssh.signer(b"text", signature, ssh.signers_beside(key).read_text()) == ssh.IDENTITY


def test_a_new_key_joins_the_signers_already_listed(tmp_path):
    key = tmp_path / "key"
    ssh.ensure_key(key)
    old = ssh.sign(b"text", key)
    key.unlink()
    ssh.ensure_key(key)
    signers = ssh.signers_beside(key).read_text()
    assert ssh.signer(b"text", old, signers) and ssh.signer(b"text", ssh.sign(b"text", key), signers)


@pytest.mark.parametrize("value", ["", "relative"])
def test_the_default_key_does_not_depend_on_the_working_folder(tmp_path, monkeypatch, value):
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setenv("XDG_CONFIG_HOME", value)
    assert ssh.default_key() == tmp_path / ".config/orbitcert/key"


@pytest.mark.parametrize("kind", ["ed25519", "ecdsa"])
def test_the_signers_line_has_the_public_key(tmp_path, kind):
    key = keygen(tmp_path / "key", kind)
    assert ssh.signers_line(key).split()[2:] == (tmp_path / "key.pub").read_text().split()[:2]


def test_unusable_keys_are_refused_without_a_prompt(tmp_path, monkeypatch):
    monkeypatch.setenv("SSH_ASKPASS_REQUIRE", "never")
    keygen(tmp_path / "locked", passphrase="secret")
    keygen(tmp_path / "readable").chmod(0o644)
    (tmp_path / "junk").write_text("junk")
    for name in ("locked", "readable", "junk"):
        with pytest.raises(BadInput, match=f"{name}: cannot sign"):
            ssh.signers_line(tmp_path / name)


def test_a_replaced_key_is_listed_at_the_next_run(tmp_path):
    key = tmp_path / "key"
    ssh.ensure_key(key)
    keygen(tmp_path / "mine").replace(key)
    signers = ssh.signers_beside(key)
    signers.write_text(signers.read_text().rstrip())  # as an editor may leave it
    ssh.ensure_key(key)
    assert ssh.signer(b"text", ssh.sign(b"text", key), signers.read_text()) == ssh.IDENTITY
    assert len(signers.read_text().splitlines()) == 2


def test_a_key_is_made_without_hard_links_or_locks(tmp_path, monkeypatch):
    def refuse(*_):
        raise OSError(1, "Operation not permitted")

    monkeypatch.setattr(os, "link", refuse)
    monkeypatch.setattr(ssh.fcntl, "flock", refuse)
    ssh.ensure_key(tmp_path / "key")
    assert ssh.signers_line(tmp_path / "key") in (tmp_path / "signers").read_text()


@pytest.mark.parametrize(
    ("lines", "name"),
    [
        ('git namespaces="git" KEY\nauthor namespaces="orbitcert" KEY', "author"),
        ("one,two KEY a comment", "one"),
        ('"Two Words"\tKEY', "Two Words"),
        ("*@example.org KEY", "*@example.org"),
        ('git namespaces="git" KEY', None),
    ],
)
def test_every_line_that_lists_the_key_is_tried(tmp_path, lines, name):
    signature = ssh.sign(b"text", keygen(tmp_path / "key"))
    signers = lines.replace("KEY", ssh.public_key(signature)) + "\n"
    assert ssh.signer(b"text", signature, signers) == name
    assert ssh.signer(b"other text", signature, signers) is None


def test_a_name_on_many_lines_is_tried_once(tmp_path, monkeypatch):
    signature = ssh.sign(b"text", keygen(tmp_path / "key"))
    calls, run = [], subprocess.run
    monkeypatch.setattr(
        subprocess, "run", lambda command, **how: calls.append(command) or run(command, **how)
    )
    assert ssh.signer(b"text", signature, f'git namespaces="git" {ssh.public_key(signature)}\n' * 9) is None
    assert len(calls) == 1


def test_a_certified_key(tmp_path):
    authority, key = keygen(tmp_path / "authority"), keygen(tmp_path / "key")
    certify = ["ssh-keygen", "-q", "-s", authority, "-I", "id", "-n", "a@example.org", f"{key}.pub"]
    subprocess.run(certify, check=True)
    signature, public = ssh.sign(b"text", tmp_path / "key-cert.pub"), (tmp_path / "authority.pub").read_text()
    assert ssh.signer(b"text", signature, f"*@example.org cert-authority {public}") == "a@example.org"
    assert ssh.signer(b"text", signature, f"*@example.com cert-authority {public}") is None


def test_a_missing_openssh_is_named(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(BadInput, match="install OpenSSH"):
        ssh.require_keygen()
