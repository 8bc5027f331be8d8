"""One shard's share of the blocks. It saves its state as it goes, and resumes from there."""

import sys
from contextlib import suppress
from pathlib import Path
from time import monotonic

import msgspec

from orbitcert.bundle.files import write_atomically
from orbitcert.search.candidates import block, count_blocks
from orbitcert.search.finds import Find, best
from orbitcert.search.scan import scan
from orbitcert.search.settings import Scope

SECONDS_BETWEEN_SAVES = 3


class State(msgspec.Struct):
    task: tuple[str, int, int]
    done: int
    finds: list[Find]


def run_shard(scope: Scope, index: int, shards: int, out: Path) -> None:
    """Write the best finds of shard `index`, counted from 1, to `out`."""
    numbers = range(index - 1, count_blocks(scope), shards)
    saved = out.with_suffix(".resume")  # not the job's output, which Snakemake removes after a kill
    state = State((scope.fingerprint(), index, shards), 0, [])
    with suppress(FileNotFoundError, msgspec.DecodeError):
        earlier = msgspec.json.decode(saved.read_bytes(), type=State)
        state = earlier if earlier.task == state.task else state

    def show() -> None:
        progress = f"{state.done} of {len(numbers)} blocks, {len(state.finds)} gadgets kept"
        print(f"shard {index} of {shards}: {progress}", file=sys.stderr, flush=True)

    show()
    last_save = monotonic()
    for number in numbers[state.done :]:
        state.finds = best([*state.finds, *scan(block(scope, number))])
        state.done += 1
        if state.done == len(numbers) or monotonic() - last_save >= SECONDS_BETWEEN_SAVES:
            write_atomically(saved, msgspec.json.encode(state))
            last_save = monotonic()
            show()
    write_atomically(out, msgspec.json.encode(state.finds))
    saved.unlink(missing_ok=True)
