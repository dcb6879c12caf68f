"""The manual's recipes for shards, run as they are printed."""

import os
import re
import subprocess
from pathlib import Path

import pytest

MANUAL = Path(__file__).resolve().parents[2] / "docs/long-searches.md"


def recipe(tool, question):
    blocks = re.findall(r"```sh\n(.*?)```", MANUAL.read_text(), re.DOTALL)
    return next(block for block in blocks if tool in block).replace("cover queen 24", question)


def queens(side):
    return f"pack queen {side} --pieces {side} --count"


@pytest.fixture
def shell(bezzel, tmp_path):
    programs = {
        # The first run of shard 5 runs out of time, and is killed.
        "bezzel": 'case "$*" in *" 5/64 "*) [ -e killed ] || { touch killed\n'
        f'"{bezzel.path}" "$@" --time-limit 0 > /dev/null; kill -KILL $$; }};; esac\n'
        f'exec "{bezzel.path}" "$@"',
        # Stands in for a cluster, and runs the array's tasks in turn.
        "sbatch": 'for script; do :; done; for i in $(seq 64); do SLURM_ARRAY_TASK_ID=$i sh "$script"; done',
    }
    for name, text in programs.items():
        (tmp_path / name).write_text(f"#!/bin/sh\n{text}\n")
        (tmp_path / name).chmod(0o755)
    environment = {**os.environ, "PATH": f"{tmp_path}:{os.environ['PATH']}", "PARALLEL_HOME": str(tmp_path)}
    return lambda script: subprocess.run(
        script, shell=True, cwd=tmp_path, env=environment, capture_output=True, text=True, check=False
    )


@pytest.mark.parametrize(("question", "answer"), [(queens(15), "2279184 ways"), ("cover queen 15", "9 queens")])
def test_a_killed_shard_is_run_again(shell, tmp_path, question, answer):
    refusal = shell(recipe("parallel", question))
    assert refusal.returncode == 2 and "5.json" in refusal.stderr
    assert list(tmp_path.glob("shards-*/5.saved"))
    assert shell(recipe("parallel", question)).stdout.startswith(answer)
    assert len(next(tmp_path.glob("shards-*/log")).read_text().splitlines()) == 1 + 64 + 1


def test_a_task_that_ran_out_of_time_is_queued_again(shell):
    assert "missing shards, of 64: 5" in shell(recipe("sbatch", "cover knight 12")).stderr
    assert shell(recipe("sbatch", "cover knight 12")).stdout.startswith("24 knights")


@pytest.mark.parametrize("tool", ["parallel", "sbatch"])
def test_two_questions_in_one_folder_do_not_mix(shell, tmp_path, tool):
    (tmp_path / "killed").touch()
    assert shell(recipe(tool, queens(6))).stdout.startswith("4 ways")
    assert shell(recipe(tool, queens(8))).stdout.startswith("92 ways")
