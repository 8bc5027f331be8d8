"""One trial of prover, checker, report and simulation. As a command, every trial and a table of outcomes."""

import json
from argparse import ArgumentParser
from collections import Counter
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from breadth.cases import GENERATORS, instance
from breadth.compare import COMPARISONS, broken, expect
from breadth.symmetries import SYMMETRIES, agree

from orbitcert.checker.examine import examine
from orbitcert.pipeline import prove
from orbitcert.report import write_report

SEEDS = range(500)
CHANGED = 3  # one instance in so many is also proved in another guise


def proved(given: dict, folder: Path) -> dict:
    """The result of each stage. The bundle is `folder / "bundle"`."""
    (folder / "given.yaml").write_text(json.dumps(given))
    prove(folder / "given.yaml", folder / "bundle")
    return {path.stem: json.loads(path.read_bytes())["result"] for path in folder.glob("bundle/*.json")}


def judge_bundle(given: dict, results: dict, bundle: Path) -> None:
    holds, answer = results["theorem"]["verdict"] == "proved", examine(bundle)
    expect(answer.accepted if holds else answer.text.startswith("not_proved"), f"the checker: {answer.text}")
    expect(("No proof:" not in write_report(bundle).read_text(encoding="utf-8")) == holds, "the report")
    COMPARISONS[given["kind"]](given, results)


def trial(kind: str, seed: int) -> tuple[str, str]:
    """The verdict and its cause. Raises if anything contradicts anything else."""
    given = instance(kind, seed)
    try:
        with TemporaryDirectory() as scratch:
            results = proved(given, Path(scratch))
            judge_bundle(given, results, Path(scratch, "bundle"))
            if seed % CHANGED == 0:
                change = SYMMETRIES[kind][seed // CHANGED % len(SYMMETRIES[kind])]
                changed, expected = change(Random(seed), given, results["theorem"])
                agree(expected, proved(changed, Path(scratch))["theorem"])
    except Exception as error:
        error.add_note(f"seed {seed}: {json.dumps(given)}")
        raise
    return results["theorem"]["verdict"], _cause(results["theorem"])


def _cause(theorem: dict) -> str:
    if theorem.get("drift"):
        return "bounded" if theorem["delta"] is None else "wrong way" if theorem["wrong_way"] else "other way"
    return broken(theorem) and f"`{broken(theorem)}`"


def table(kind: str, seeds: range) -> list[str]:
    outcomes = Counter(trial(kind, seed) for seed in seeds)
    lines = []
    for verdict in ("proved", "failed", "undecided"):
        causes = [(cause, n) for (ending, cause), n in outcomes.most_common() if ending == verdict]
        total, listed = sum(n for _, n in causes), ", ".join(f"{cause} {n}" for cause, n in causes if cause)
        lines.append(f"| `{kind}` | {verdict} | {total} | {total / len(seeds):.1%} | {listed} |")
    return lines


if __name__ == "__main__":
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--kind", choices=GENERATORS, help="only this kind")
    parser.add_argument("--seeds", type=int, nargs=2, default=[0, len(SEEDS)], metavar=("FIRST", "END"))
    options = parser.parse_args()
    print("| Kind | Verdict | Instances | Share | Of which |\n|---|---|---|---|---|")
    for kind in [options.kind] if options.kind else GENERATORS:
        print(*table(kind, range(*options.seeds)), sep="\n", flush=True)
