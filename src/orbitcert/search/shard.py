"""One shard's share of a search's numbered blocks. It saves its state as it goes, and resumes from there."""

import sys
from collections.abc import Callable, Iterable
from contextlib import suppress
from itertools import chain
from pathlib import Path
from time import monotonic

import msgspec

from orbitcert.bundle.files import write_atomically
from orbitcert.search.candidates import block, count_blocks
from orbitcert.search.finds import AnyFind, Find, ForkFind, best
from orbitcert.search.forks import scan as forks
from orbitcert.search.scan import scan
from orbitcert.search.settings import ForkScope, Scope

SECONDS_BETWEEN_SAVES = 3

Task = tuple[str, int, int]  # the fingerprint of the scope, the shard's index, and the number of shards


def run_shard(scope: Scope | ForkScope, index: int, shards: int, out: Path) -> None:
    """Write the best finds of shard `index`, counted from 1, to `out`."""
    task = scope.fingerprint(), index, shards
    if isinstance(scope, ForkScope):
        _run(task, forks.count_blocks(scope), lambda n: forks.scan_block(scope, n), ForkFind, out)
    else:
        _run(task, count_blocks(scope), lambda n: scan(block(scope, n)), Find, out)


def _run(
    task: Task, blocks: int, finds_in: Callable[[int], Iterable[AnyFind]], shape: type[AnyFind], out: Path
) -> None:
    fingerprint, index, shards = task
    numbers = range(index - 1, blocks, shards)
    saved = out.with_suffix(f".{fingerprint}.resume")  # not the output, which Snakemake removes after a kill
    done = 0
    finds: list[AnyFind] = []
    with suppress(FileNotFoundError, msgspec.DecodeError):
        count, earlier = msgspec.json.decode(saved.read_bytes(), type=tuple[int, list[object]])
        done, finds = count, [msgspec.convert(find, shape) for find in earlier]

    def show() -> None:
        progress = f"{done} of {len(numbers)} blocks, {len(finds)} {shape.PLURAL} kept"
        print(f"shard {index} of {shards}: {progress}", file=sys.stderr, flush=True)

    show()
    last_save = monotonic()
    for number in numbers[done:]:
        finds = best(chain(finds, finds_in(number)))
        done += 1
        if done == len(numbers) or monotonic() - last_save >= SECONDS_BETWEEN_SAVES:
            write_atomically(saved, msgspec.json.encode([done, finds]))
            last_save = monotonic()
            show()
    write_atomically(out, msgspec.json.encode(finds))
    saved.unlink(missing_ok=True)
