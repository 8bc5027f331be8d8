"""From a checked theorem to a signed report."""


rule report:
    """Write the page and the constants for LaTeX, whatever the verdict."""
    input:
        step_inputs("report"),
    output:
        "results/{name}/report.html",
        "results/{name}/constants.tex",
        receipt("report"),
    log:
        "logs/{name}/report.log",
    params:
        python=PYTHON,
        code=CODE,
    group:
        "proof"
    resources:
        mem_mb=doubling(1000),
        runtime=doubling(5),
    conda:
        "../../envs/report.yaml"
    container:
        SETTINGS.container
    shell:
        job_running("orbitcert.report results/{wildcards.name:q}")


rule sign:
    """Sign a bundle that is current, proved and accepted. The key stays with the submitting process."""
    input:
        sign_inputs,
    output:
        "results/{name}/statement.json",
        "results/{name}/statement.json.sig",
    log:
        "logs/{name}/sign.log",
    localrule: True
    retries: 0
    run:
        sign(wildcards.name, log[0])


rule index:
    """List the reports on one page."""
    input:
        index_inputs,
    output:
        "results/index.html",
    log:
        "logs/index.log",
    params:
        python=PYTHON,
        names=PLAN.names,
    localrule: True
    conda:
        "../../envs/report.yaml"
    container:
        SETTINGS.container
    shell:
        "{params.python} -m orbitcert.report --index results {params.names:q} >{log:q} 2>&1"
