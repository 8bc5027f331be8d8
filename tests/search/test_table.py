"""A table of records says `proved` only of a checked bundle, and then in the theorem's own figures."""

import shutil
from pathlib import Path

import pytest

from orbitcert.errors import BadInput
from orbitcert.search.files import require_room
from orbitcert.search.finds import Ties
from orbitcert.search.lists import Candidate
from orbitcert.search.settings import HEADERS
from orbitcert.search.table import write_table

ROWS30 = Path(__file__).parents[1] / "released/2/rows30"
CANDIDATES = [Candidate(name, 99, 99, "1/2", Ties.NO_TIES, 0.25, 10) for name in ("good", "bad", "untried")]


def test_a_proved_line_is_read_from_its_bundle(tmp_path):
    out = tmp_path / "records.csv"
    shown = write_table(out, Path("found"), CANDIDATES, {"good": "", "bad": "failed"}, {"good": ROWS30})
    assert out.read_text().splitlines()[1:] == [
        f"30,9,1/5,smallest index,0.250000,proved,{ROWS30}",
        "99,99,1/2,no ties,0.250000,unproved candidate (failed),found/instances/bad.yaml",
        "99,99,1/2,no ties,0.250000,unproved candidate,found/instances/untried.yaml",
    ]
    assert "bad.yaml" in shown and "untried.yaml" not in shown and "not tried: 1." in shown
    require_room(tmp_path, HEADERS, "the search")


def test_a_bundle_that_has_lost_its_check_gives_no_table(tmp_path):
    bundle = shutil.copytree(ROWS30, tmp_path / "bundle")
    (bundle / "check.json").unlink()
    with pytest.raises(BadInput, match="changed since it was verified"):
        write_table(tmp_path / "records.csv", tmp_path, CANDIDATES, {}, {"good": bundle})
    assert not (tmp_path / "records.csv").exists()
