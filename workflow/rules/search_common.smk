"""The settings and functions of the target `search`."""

import json

from orbitcert.search.settings import INSTANCES, require_extra, shard_path

SEARCH = SETTINGS.search
FOUND = RESULTS / "search" / SEARCH.fingerprint()
RECORDS = RESULTS / "search" / "records.csv"


def shard_files(wildcards):
    files = [shard_path(FOUND, index + 1, SEARCH.shards) for index in range(SEARCH.shards)]
    if PYTHON.startswith(shlex.quote(sys.executable)):  # otherwise the jobs bring their own libraries
        with refusing_bad_input():
            require_extra()
    return files


def candidates():
    from orbitcert.search.pairs import Candidate, read_list

    with refusing_bad_input():
        return read_list(Path(checkpoints.search_pairs.get().output.candidates), list[Candidate])


def shortlisted():
    from orbitcert.search.pairs import instance_path, shortlist

    with refusing_bad_input():
        return [PLAN.add(instance_path(FOUND, c.name)) for c in shortlist(candidates(), SEARCH.prove)]


def refusals():
    shortlisted()
    return json.loads(Path(checkpoints.search_verdicts.get().output[0]).read_bytes())


def record_verdicts(reports, *paths):
    from orbitcert.search.table import refusal

    names = [Path(report).parent.name for report in reports]
    text = json.dumps({name: refusal(PLAN, name) for name in names})
    for path in paths:
        Path(path).write_text(f"{text}\n", encoding="utf-8")


def tabulate(log):
    from orbitcert.search.table import lines, show_table, write_table

    table = lines(PLAN, FOUND, candidates(), refusals())
    write_table(table, RECORDS)
    Path(log).write_text(f"{show_table(table, RECORDS)}\n", encoding="utf-8")
    print(show_table(table, RECORDS), flush=True)
