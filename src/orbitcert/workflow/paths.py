"""Where the workflow's files are. All but `SHIPPED` are relative to the working directory."""

from pathlib import Path

from orbitcert.bundle.canonical import PACKAGE, SHARE

# The Snakefile, the default configuration and the instances that come with the package.
SHIPPED = SHARE if SHARE.is_dir() else PACKAGE.parents[1]

CONFIG = Path("config.yaml")
INSTANCES = Path("instances")
LOGS = Path("logs")
RESULTS = Path("results")
INDEX = RESULTS / "index.html"
RECEIPTS = Path(".snakemake/receipts")


def receipt_path(name: str, step: str) -> Path:
    return RECEIPTS / name / f"{step}.json"
