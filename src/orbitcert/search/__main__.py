"""The jobs of the searches and of the census, as Snakemake runs them."""

import signal
import sys
from pathlib import Path

from orbitcert.errors import BadInput, exit_status
from orbitcert.search.census.settings import Census
from orbitcert.search.settings import ForkScope, Scope, require_extra, shard_path

SCOPES: dict[str, type[Scope | ForkScope | Census]] = {"pairs": Scope, "forks": ForkScope, "census": Census}


def main() -> None:
    match sys.argv[1:]:
        case ["shard", kind, folder, *numbers]:
            index, shards, *settings = map(int, numbers)
            _shard(SCOPES[kind](*settings), index, shards, Path(folder))
        case ["list", kind, out, *paths]:
            from orbitcert.search.lists import write_forks, write_pairs

            write = write_pairs if kind == "pairs" else write_forks
            write(map(Path, paths), Path(out))
        case _:
            raise BadInput("expected `shard KIND FOLDER INDEX SHARDS SETTING...` or `list KIND OUT SHARD...`")


def _shard(scope: Scope | ForkScope | Census, index: int, shards: int, folder: Path) -> None:
    if folder.name != scope.fingerprint():
        raise BadInput("the source has changed since the run began, or the image holds other source")
    if isinstance(scope, Census):
        from orbitcert.search.census import shard as census

        # A cancelled job then removes its scratch bundles.
        signal.signal(signal.SIGTERM, signal.default_int_handler)
        census.run_shard(scope, index, folder)
    else:
        require_extra()
        from orbitcert.search import shard

        shard.run_shard(scope, index, shards, shard_path(folder, index, shards))


if __name__ == "__main__":
    sys.exit(exit_status(main))
