# snakemake --profile workflow/profiles/slurm, or orbitcert run --profile slurm.
# Each rule declares its own memory and time, which double at each retry. `set-resources` here overrides them.

executor: slurm
jobs: 100
retries: 2
latency-wait: 60

# squeue needs no accounting database, but sees a finished job only for the cluster's MinJobAge.
slurm-status-command: squeue
slurm-init-seconds-before-status-checks: 5

default-resources:
  mem_mb: 2000
  runtime: 60
  # slurm_partition: short
  # slurm_account: project
