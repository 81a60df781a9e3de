#!/bin/sh
# Runs a study as a Slurm job array, one shard for each job. Its arguments are
# those of engram study, without --shard, --workers and --out:
#
#   sbatch --array=1-8 --cpus-per-task=4 study.sbatch --task double-pole --seeds 1-100
#
# Each job adds to shard-HASH-I.jsonl in the current folder, where HASH stands for
# the arguments and the size of the array. So two studies never share a file, and a
# job that is requeued or submitted again goes on where it stopped. engram must be
# on the PATH.
#SBATCH --job-name=engram
#SBATCH --requeue
set -eu

shard=${SLURM_ARRAY_TASK_ID:?submit this script with sbatch --array=1-N}
if [ "$SLURM_ARRAY_TASK_MIN" != 1 ] || [ "$SLURM_ARRAY_TASK_MAX" != "$SLURM_ARRAY_TASK_COUNT" ]; then
	echo "study.sbatch: the array must be 1-N, with no gaps; finished shards cost nothing" >&2
	exit 2
fi
hash=$(printf '%s\0' "$SLURM_ARRAY_TASK_COUNT" "$@" | sha256sum | cut -c 1-10)
exec engram study "$@" --shard "$shard/$SLURM_ARRAY_TASK_COUNT" \
	--workers "${SLURM_CPUS_PER_TASK:-1}" --out "shard-$hash-$shard.jsonl"
