"""Search for small counterexamples, prove and sign the best, and write a table of records."""

from argparse import ArgumentParser, Namespace

from orbitcert.cli.run import workflow_arguments

SETTINGS = {
    "rows": "try every gadget of at most N rows (N is at most 6)",
    "samples": "draw N larger gadgets at random",
    "size": "their counts sum to between 7 and N",
    "seed": "the seed of those draws",
    "shards": "share the gadgets among N jobs",
    "prove": "send the best N pairs to the prover",
}


def arguments(parser: ArgumentParser) -> None:
    settings = parser.add_argument_group("settings", "These override the keys under `search` in config.yaml.")
    for key, meaning in SETTINGS.items():
        settings.add_argument(f"--{key}", type=int, metavar="N", help=meaning)
    workflow_arguments(parser)


def run(options: Namespace) -> int:
    from orbitcert.workflow.launch import run_workflow

    given = {key: value for key in SETTINGS if (value := getattr(options, key)) is not None}
    return run_workflow(
        directory=options.directory,
        cores=options.cores,
        key=options.key,
        profile=options.profile,
        config={"search": given} if given else None,
        extra=["search", *options.snakemake],
    )
