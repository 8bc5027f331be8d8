import pytest
from workflow.support import User


@pytest.fixture
def user(tmp_path):
    return User(tmp_path)


@pytest.fixture(scope="session")
def reference(tmp_path_factory):
    """The signed files of a plain local run, which every other way of running must give byte for byte."""
    user = User(tmp_path_factory.mktemp("reference"))
    user.orbitcert("run", "paper", "adam", "rows30")
    return {name: user.signed(name) for name in ("paper", "adam", "rows30")}
