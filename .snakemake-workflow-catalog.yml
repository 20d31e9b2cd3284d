usage:
  mandatory-flags:
    desc: >-
      The workflow imports the bioglean package, so first install this repository with pip, in the environment that
      runs Snakemake. The flags keep a reinstall from rerunning finished jobs.
    flags: --rerun-triggers mtime params input software-env --rerun-incomplete
  software-stack-deployment:
    conda: true
  report: true
