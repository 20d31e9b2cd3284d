"""Finding out that a SLURM job has ended, on clusters with accounting and without.

Snakemake's executor asks either squeue or sacct. It waits for ever for a job that the one it asks does not list, and
for one that was preempted and not requeued.
"""

import math
import os
from collections.abc import AsyncIterator
from functools import partial
from typing import Any
from unittest.mock import patch

import snakemake_executor_plugin_slurm as plugin
from snakemake_executor_plugin_slurm import job_status_query as queries

_SUBMIT, _CHECK = plugin.Executor.run_jobs, plugin.Executor.check_active_jobs
_ON_ANOTHER_CLUSTER = ("cluster", "clusters", "slurm_cluster")  # squeue lists no job that has one of these resources


def notice_every_ending() -> None:
    plugin.Executor.run_jobs, plugin.Executor.check_active_jobs = _submit, _check


def _submit(executor: Any, jobs: list[Any]) -> None:
    """Old outputs go now, as they do before a local job, so that none passes for the work of a job that never began."""
    for job in jobs:
        executor.workflow.async_run(job.remove_existing_output())
    _SUBMIT(executor, jobs)


async def _check(executor: Any, jobs: list[Any]) -> AsyncIterator[Any]:
    """The executor's own check, on the states that `_states` finds. It is not to turn to sacct by itself."""
    with patch.multiple(plugin, query_job_status=partial(_states, executor, jobs), get_min_job_age=lambda: math.inf):
        async for job in _CHECK(executor, jobs):
            yield job


async def _states(executor: Any, jobs: list[Any], _command: str, log: Any) -> tuple[Any, Any]:
    """Each job's state and the seconds that it took to ask, or two Nones if the scheduler does not answer."""
    # A job must not seem gone because its partition is hidden, or because the user's shell sets a filter.
    unfiltered = "".join(f" -u {name}" for name in os.environ if name.startswith("SQUEUE_"))
    squeue = f"env{unfiltered} {queries.query_job_status_squeue(executor.run_uuid)} --all --array"
    states, seconds = await queries.query_job_status(squeue, log)
    if states is None:
        return None, None
    if gone := [job for job in jobs if job.external_jobid not in states]:
        recorded, _ = await queries.query_job_status(queries.query_job_status_sacct(executor.run_uuid), log)
        for job in gone:
            if state := (recorded or {}).get(job.external_jobid):
                states[job.external_jobid] = state.split()[0]  # as in "CANCELLED by 1000"
            elif not any(map(job.job.resources.get, _ON_ANOTHER_CLUSTER)):
                # Snakemake then goes by the outputs, which are whole or absent, and tries again if one is absent.
                log.info(f"SLURM job {job.external_jobid} has left the queue with no record; its outputs decide.")
                states[job.external_jobid] = "UNKNOWN"
    for job in jobs:
        if states.get(job.external_jobid) == "PREEMPTED":  # had it been requeued, squeue would list it as pending
            log.warning(f"SLURM job {job.external_jobid} was preempted, and not requeued.")
            states[job.external_jobid] = "CANCELLED"
    return states, seconds
