#!/bin/bash
# Runs an ensemble as a job array, one shard a task. A task requeues itself at the time limit until it is done.
# A second job then writes the statistics:
#
#     job=$(sbatch --parsable [SLURM OPTIONS] array.sbatch CONFIG.yaml [SWSIM OPTIONS])
#     sbatch --dependency="afterany:$job" --wrap 'swsim stats NAME'
#
# Number the tasks from 0, without gaps. To repeat some of them, give the first count too:
#
#     SHARDS=4 sbatch --array=1,3 array.sbatch CONFIG.yaml
#SBATCH --job-name=swsim
#SBATCH --array=0-3
#SBATCH --ntasks=1
#SBATCH --time=01:00:00
#SBATCH --signal=USR1@120
#SBATCH --requeue
#SBATCH --open-mode=append

# Slurm signals job steps, hence srun. Since Slurm 22.05, it does not inherit --cpus-per-task.
srun --ntasks=1 --cpus-per-task="${SLURM_CPUS_PER_TASK:-1}" \
  swsim "$@" --resume --shard "$SLURM_ARRAY_TASK_ID/${SHARDS:-$SLURM_ARRAY_TASK_COUNT}"
status=$?

# The plain job number of an array's last task stands for the whole array, so this names the task.
if ((status == 75)); then
  scontrol requeue "${SLURM_ARRAY_JOB_ID}_$SLURM_ARRAY_TASK_ID"
fi
exit "$status"
