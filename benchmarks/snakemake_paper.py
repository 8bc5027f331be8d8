"""Snakemake from empty results to the paper's signature, beside the same graph with empty jobs.

Run `make setup` first, so that the bytecode is there as it is for `make`.
"""

import os
import resource
import subprocess
import sys
import time
from argparse import ArgumentParser
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from orbitcert.bundle.layout import INSTANCE, PRINTED, SIGNATURE, STATEMENT
from orbitcert.kinds import load_kind
from orbitcert.workflow.paths import SHIPPED
from orbitcert.workflow.target import Step, steps_of

TARGET_SECONDS = 5.6
BUNDLE = "results/paper"
# As the real workflow does, so that neither waits for the scheduler's idle timers.
EXIT_AT_ONCE = """
import threading
onsuccess:
    for thread in threading.enumerate():
        if isinstance(thread, threading.Timer):
            thread.cancel()
"""


def empty_workflow() -> str:
    """The same jobs and edges. Each job only touches its outputs."""
    steps = {"instance": Step([], [INSTANCE, PRINTED]), **steps_of(load_kind("adaboost"))}
    steps["sign"] = Step([name for step in steps.values() for name in step.outputs], [STATEMENT, SIGNATURE])
    return EXIT_AT_ONCE + "".join(
        f"rule {name}:\n"
        f"    input: {[f'{BUNDLE}/{file}' for file in step.inputs]}\n"
        f"    output: {[f'{BUNDLE}/{file}' for file in step.outputs]}\n"
        f"    log: 'logs/{name}.log'\n"
        "    shell: 'touch {output} >{log} 2>&1'\n"
        for name, step in steps.items()
    )


def cpu_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def measure(snakefile: Path, scratch: Path) -> tuple[float, float]:
    """Wall and CPU seconds of the whole process, in a new folder and with a key of the benchmark's own."""
    command = [sys.executable, "-m", "snakemake", f"{BUNDLE}/{SIGNATURE}", "--cores", "8"]
    command += ["--snakefile", snakefile, "--workflow-profile", SHIPPED / "workflow/profiles/default"]
    env = os.environ | {"XDG_CONFIG_HOME": str(scratch), "SSH_AUTH_SOCK": ""}
    with TemporaryDirectory() as folder:
        wall, cpu = time.perf_counter(), cpu_seconds()
        run = subprocess.run(command, cwd=folder, env=env, capture_output=True, text=True)
        seconds = time.perf_counter() - wall, cpu_seconds() - cpu
        if run.returncode or not Path(folder, BUNDLE, SIGNATURE).exists():
            sys.exit(run.stderr)
    return seconds


def main() -> int:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=5)
    runs = parser.parse_args().runs
    with TemporaryDirectory() as folder:
        scratch = Path(folder)
        (scratch / "Snakefile").write_text(empty_workflow())
        workflows = {"proof": SHIPPED / "Snakefile", "empty jobs": scratch / "Snakefile"}
        # In turns, so that a change in the machine's load touches both.
        rounds = [{name: measure(path, scratch) for name, path in workflows.items()} for _ in range(runs)]
    for name in workflows:
        wall, cpu = zip(*(times[name] for times in rounds), strict=True)
        spread = f"{min(wall):.2f} to {max(wall):.2f}"
        print(f"{name:10}  {median(wall):.2f} s wall ({spread}), {median(cpu):.2f} s CPU")
    met = median(times["proof"][0] for times in rounds) <= TARGET_SECONDS
    print(f"Medians of {runs} runs. The target of {TARGET_SECONDS} s is {'met' if met else 'NOT met'}.")
    return 0 if met else 1


if __name__ == "__main__":
    sys.exit(main())
