# Gaps in Snakemake that would let a cluster run hang, or keep a result which does not match its settings. It has no
# setting for any. tests/workflow/test_slurm.py guards them.

import shutil
from unittest.mock import patch

from snakemake.persistence import PersistenceBase

from bioglean.files import atomic, sha256
from bioglean.jobs.runs import STATE
from bioglean.jobs.slurm import notice_every_ending

if workflow.remote_exec:

    # Only the main process records a job's params. If that dies, the jobs on the cluster still finish, and their
    # outputs would never rerun after a change. So a job writes the record too, as it does under --immediate-submit.
    async def finished_and_recorded(self, job, finished=PersistenceBase.finished):
        with patch.object(workflow.remote_execution_settings, "immediate_submit", True):
            await finished(self, job)

    PersistenceBase.finished = finished_and_recorded

else:

    # A submitted job reads the config files again, perhaps days later. It gets copies, which nobody edits meanwhile.
    def frozen(file):
        copy = (STATE / "configs" / sha256(Path(file))[:16] / Path(file).name).absolute()
        if not copy.exists():
            with atomic(copy) as draft:
                shutil.copy(file, draft)
        return copy

    workflow.config_settings.configfiles = list(map(frozen, workflow.config_settings.configfiles))

    # The SLURM executor would wait for ever for some jobs that have ended.
    notice_every_ending()
