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
