"""What the census covers, and where its files go."""

from pathlib import Path
from typing import Annotated

from msgspec import Meta

from orbitcert.bundle.canonical import code_digest
from orbitcert.exact.record import Record

EVERY_ORDER = 5  # on at most so many rows, every order of the columns is covered

TABLE, SUMMARY = "census.csv", "summary.txt"
FIRST_LINES = {
    TABLE: "rows,number,matrix,orders,verdict,margin,period,up_to_twins,misses_margin,cause,reason",
    SUMMARY: "The census of small matrices, up to symmetry. The independent checker has accepted each proof.",
}


class Census(Record):
    """The keys under `census` in config.yaml."""

    rows: Annotated[int, Meta(ge=1, le=6, description="Take every matrix of at most this many rows")]
    shards: Annotated[int, Meta(ge=1, le=1_000, description="How many jobs share the matrices")]

    def fingerprint(self) -> str:
        """Names the folder of working files, so that no verdict of other code is ever reused."""
        return code_digest()[:12]

    def shard_path(self, folder: Path, index: int | str) -> Path:
        return folder / "shards" / f"rows{self.rows}-{index}-of-{self.shards}.json"
