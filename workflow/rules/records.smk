# Snakemake records a job's params only in its main process. If that dies, the jobs on the cluster still finish, and
# their outputs would never rerun after a change. So a job on the cluster writes the record too, as Snakemake has it do
# under --immediate-submit. There is no setting for only this part of that mode; tests/workflow/test_slurm.py guards it.

from unittest.mock import patch

from snakemake.persistence import PersistenceBase

if workflow.remote_exec:

    async def finished_and_recorded(self, job, finished=PersistenceBase.finished):
        with patch.object(workflow.remote_execution_settings, "immediate_submit", True):
            await finished(self, job)

    PersistenceBase.finished = finished_and_recorded
