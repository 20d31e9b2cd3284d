# Everything about your cluster belongs here; docs/cluster.md explains it. The rules hold only portable resources.
executor: slurm
jobs: 100 # submitted at once
local-cores: 2 # for downloads and small jobs, on the login node
retries: 2 # each with more memory and time; training resumes from its checkpoint
keep-going: true
latency-wait: 60
slurm-status-command: squeue # right with accounting and without; sacct is asked about jobs that have left the queue

# For every submitted job. Without these, the cluster's defaults apply. Never put gpu_model here: it asks for a GPU.
# default-resources:
#   slurm_account: my-account
#   slurm_partition: cpu

# For the rules that ask for a GPU. On a cluster with none, delete this section and set `device: cpu` in the config.
set-resources:
  train_charlm: &gpu
    slurm_partition: gpu
    # gpu_model: a100
  cache_embeddings: *gpu
  train_relations: *gpu
  finetune_relations: *gpu
  predict_relations: *gpu
  predict_relations_with_tune: *gpu
  time_relations: *gpu
  train_triggers: *gpu
  train_arguments: *gpu
  assemble_events: *gpu
  predict_events: *gpu
  train_fast: *gpu
  train_fast_with_dev: *gpu
  train_refine: *gpu
  train_tagger: *gpu
  predict_entities: *gpu
  predict_relations_from_text: *gpu
  predict_events_from_text: *gpu
  time_events: *gpu
  grid_triggers: *gpu
  grid_arguments: *gpu

resources:
  # max_minutes: 1440 # the partitions' time limit. A longer training goes on in its retries.
  gpu: 1 # for each submission
set-resource-scopes:
  gpu: local

# Predictions are short, so five share a submission, and take turns on its GPU.
groups:
  predict_relations: predict
  predict_relations_with_tune: predict
  predict_events: predict
group-components:
  predict: 5
