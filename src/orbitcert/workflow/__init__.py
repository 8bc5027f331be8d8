"""What the Snakemake rules call: settings, the plan of a run, jobs and their receipts."""
