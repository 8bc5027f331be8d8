import shutil

import pytest
from workflow.support import ROOT, User


@pytest.fixture
def newcomer(tmp_path, monkeypatch):
    """A user with an empty folder, as whom this process also acts."""
    user = User(tmp_path / "home")
    monkeypatch.chdir(user.folder)
    monkeypatch.setenv("XDG_CONFIG_HOME", user.env["XDG_CONFIG_HOME"])
    monkeypatch.delenv("SSH_AUTH_SOCK", raising=False)
    return user


@pytest.fixture(scope="session")
def first_run(tmp_path_factory):
    """A user who has run the workflow once, on the quickest instance."""
    user = User(tmp_path_factory.mktemp("first"))
    user.write("config.yaml", "instances: [mine]\n")
    user.write("instances/mine.yaml", (ROOT / "instances/adam.yaml").read_text())
    user.orbitcert("run")
    return user


@pytest.fixture
def user(newcomer, first_run):
    """A copy of that user, dates included."""
    shutil.copytree(first_run.home, newcomer.home, dirs_exist_ok=True)
    return newcomer
