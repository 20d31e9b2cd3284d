# Your cluster's settings. docs/cluster.md explains them.
executor: slurm
jobs: 100 # submitted at once
local-cores: 2 # for downloads and small jobs, on the login node
retries: 2 # each with more memory and time; training resumes from its checkpoint
keep-going: true
latency-wait: 60
slurm-status-command: squeue # right with accounting and without; sacct is asked about jobs that have left the queue

# What is not set here is left to the cluster's defaults. With no GPUs, set `device: cpu` in the config.
default-resources:
  gpu_partition: gpu # for the jobs that ask for a GPU
  # gpu_type: a100 # likewise. Never put gpu_model here: it asks for a GPU for every job.
  # slurm_partition: cpu # for the others
  # slurm_account: my-account

resources:
  # max_minutes: 1440 # the partitions' time limit. A longer training goes on in its retries.
  gpu: 1 # for each submission
  predictions: 1 # at a time, in each submission
set-resource-scopes:
  gpu: local
  predictions: local

# Predictions are short, so five share a submission, and take turns on its core or GPU.
group-components:
  gpu_predictions: 5
  cpu_predictions: 5
