"""Starting Snakemake on the workflow that comes with the package."""

import json
import subprocess
import sys
from collections.abc import Mapping, Sequence
from pathlib import Path

from orbitcert.errors import BadInput
from orbitcert.workflow.paths import SHIPPED
from orbitcert.workflow.plan import is_path

PROFILES = SHIPPED / "workflow" / "profiles"


def run_workflow(
    instances: Sequence[str | Path] = (),
    directory: Path | str = ".",
    *,
    cores: int = 8,
    key: Path | None = None,
    profile: str | None = None,
    config: Mapping[str, object] | None = None,
    extra: Sequence[str] = (),
) -> int:
    """Prove, check, sign and verify `instances` (by default, those configured) in `directory`.

    `config` overrides settings; `extra` holds further targets and options for Snakemake. Returns the exit
    status: 0 if every bundle is signed and verifies, 1 if one is not, 2 for bad input.
    """
    if cores < 1:
        raise BadInput("--cores: must be at least 1")
    if Path(directory).exists() and not Path(directory).is_dir():
        raise BadInput(f"{directory}: not a folder")
    settings = dict(config or {})
    if instances:
        settings["instances"] = [
            str(Path(entry).expanduser().absolute()) if is_path(str(entry)) else str(entry)
            for entry in instances
        ]
    if key:
        settings["signing_key"] = str(key.expanduser().absolute())
    command: list[str | Path] = [sys.executable, "-P", "-m", "snakemake"]
    command += ["--quiet", "rules", "host", "--cores", str(cores), *extra]
    command += ["--snakefile", SHIPPED / "Snakefile", "--workflow-profile", PROFILES / "default"]
    command += ["--directory", Path(directory).absolute()]
    if profile:
        command += ["--profile", PROFILES / profile if profile == "slurm" else profile]
    if settings:
        # Snakemake reads each value as YAML. The spaces keep it from first stripping a text's quotes.
        command += ["--config", *(f"{k}= {json.dumps(v, ensure_ascii=False)} " for k, v in settings.items())]
    status = subprocess.run(command).returncode
    return status if status in (0, 2) else 1
