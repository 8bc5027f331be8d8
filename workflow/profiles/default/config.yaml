# Snakemake applies this to every run, through the link `profiles` beside the Snakefile.

# An instance that is not proved must not cost the others their bundles.
keep-going: true
show-failed-logs: true
rerun-incomplete: true

# The jobs are short, so starting a solver or a second Snakemake would take longer than they do.
scheduler: greedy
force-use-threads: true
