"""Running the workflow as a user does, in a folder and with a configuration folder of the test's own."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from orbitcert.bundle.layout import SIGNATURE, STATEMENT
from orbitcert.bundle.verify import verify

ROOT = Path(__file__).parents[2]


class User:
    """Someone who works in `folder`, and has no key yet and no agent."""

    def __init__(self, home: Path, root: Path = ROOT) -> None:
        self.home, self.root = home, root
        self.folder = home / "my work"
        self.folder.mkdir(parents=True, exist_ok=True)
        self.results = self.folder / "results"
        self.key = home / "config" / "orbitcert" / "key"
        self.signers = self.key.with_name("signers")
        self.env = {key: value for key, value in os.environ.items() if not key.startswith("SSH_")}
        self.env |= {"XDG_CONFIG_HOME": str(home / "config"), "XDG_CACHE_HOME": str(home / "cache")}

    def write(self, name: str, text: str) -> Path:
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, encoding="utf-8")
        return path

    def start(self, *command: object) -> subprocess.Popen:
        return subprocess.Popen(
            list(map(str, command)),
            cwd=self.folder,
            env=self.env,
            text=True,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            start_new_session=True,
        )

    def run(self, *command: object, status: int = 0) -> str:
        return finish(self.start(*command), status)

    def orbitcert(self, *arguments: object, status: int = 0) -> str:
        return self.run(sys.executable, "-m", "orbitcert", *arguments, status=status)

    def snakemake_command(self, *arguments: object) -> list[object]:
        snakefile = self.root / "Snakefile"
        return [sys.executable, "-m", "snakemake", "--cores", 8, *arguments, "--snakefile", snakefile]

    def snakemake(self, *arguments: object, status: int = 0) -> str:
        return self.run(*self.snakemake_command(*arguments), status=status)

    def signed(self, name: str) -> dict[str, bytes]:
        """The files of a bundle, which must verify."""
        bundle = self.results / name
        return {file: (bundle / file).read_bytes() for file in verify(bundle, self.signers).files}

    def is_unsigned(self, name: str) -> bool:
        return not any((self.results / name / file).exists() for file in (STATEMENT, SIGNATURE))

    def versions(self, name: str) -> dict[str, dict[str, str]]:
        return json.loads((self.results / name / STATEMENT).read_bytes())["predicate"]["versions"]


def finish(process: subprocess.Popen, status: int = 0) -> str:
    try:
        output = process.communicate(timeout=900)[0]
    except subprocess.TimeoutExpired:
        os.killpg(process.pid, 9)
        raise
    assert process.returncode == status, output
    return output


def copy_checkout(destination: Path) -> Path:
    """The project's files as they stand, without what git ignores."""
    listing = ["git", "ls-files", "-z", "--cached", "--others", "--exclude-standard"]
    for name in subprocess.check_output(listing, cwd=ROOT, text=True).split("\0")[:-1]:
        if os.path.lexists(ROOT / name):
            (destination / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy2(ROOT / name, destination / name, follow_symlinks=False)
    return destination


def needed(found: object, what: str):
    """`found`, if there is one. Without it, a test is skipped, but not in CI, which installs everything."""
    if not found:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"needs {what}")
    return found
