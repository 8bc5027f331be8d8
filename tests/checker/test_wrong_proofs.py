"""Each proof in `wrong_proofs/` is rejected for the reason that it gives."""

from pathlib import Path

import pytest
import yaml
from checker.forgery import Forgery, reason

CASES = {
    f"{file.stem}: {title}": case
    for file in sorted(Path(__file__).with_name("wrong_proofs").glob("*.yaml"))
    for title, case in yaml.safe_load(file.read_text()).items()
}


@pytest.mark.parametrize("title", CASES)
def test_wrong_proof(title, tmp_path):
    case = CASES[title]
    bundle = Forgery(case["of"])
    for path, value in case.get("set", {}).items():
        bundle[path] = value
    for path in case.get("delete", []):
        del bundle[path]
    answer = bundle.examine(tmp_path)
    assert (answer.status, reason(answer)) == (1, case["reason"]), answer.text
    assert case.get("says", "") in answer.text
