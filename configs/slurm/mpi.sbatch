#!/bin/bash
# Runs an ensemble, or one grid in slabs, as one MPI job, which requeues itself at the time limit until it is done:
#
#     sbatch [SLURM OPTIONS] mpi.sbatch CONFIG.yaml [SWSIM OPTIONS]
#
# On GPUs, ask for one task a GPU, as with --ntasks=4 --gpus-per-task=1. SLURM_MPI_TYPE replaces pmix.
#SBATCH --job-name=swsim
#SBATCH --ntasks=2
#SBATCH --time=01:00:00
#SBATCH --signal=USR1@120
#SBATCH --requeue
#SBATCH --open-mode=append

# Since Slurm 22.05, srun does not inherit --cpus-per-task. PMIx ends the step if a rank dies; killing
# ranks on any bad exit as well could hide the status of 75 behind theirs.
srun --mpi="${SLURM_MPI_TYPE:-pmix}" --cpus-per-task="${SLURM_CPUS_PER_TASK:-1}" --kill-on-bad-exit=0 \
  swsim "$@" --resume
status=$?

# Slurm has signalled the ranks, and they have written checkpoints.
if ((status == 75)); then
  scontrol requeue "$SLURM_JOB_ID"
fi
exit "$status"
