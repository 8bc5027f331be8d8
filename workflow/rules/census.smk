"""The target `census`: what AdaBoost does on every small matrix. docs/guide/census.md is the manual."""


use rule search_shard as census_shard with:
    output:
        CENSUS.shard_path(CENSUS_WORK, "{index,[0-9]+}"),
    log:
        "logs/census/shard{index}.log",
    params:
        search=["census", CENSUS_WORK],
        settings=[CENSUS.shards, CENSUS.rows, CENSUS.shards],
    conda:
        "../../envs/prover.yaml"


rule census:
    """Take the census, and write results/census/census.csv and summary.txt."""
    input:
        census_shards,
    log:
        "logs/census/summary.log",
    localrule: True
    run:
        publish_census(input, log[0])
