"""The manual's recipe for GNU parallel, with one shard killed and run again."""

import os
import subprocess

QUESTION = "pack queen 15 --pieces 15 --count"


def test_a_killed_shard_is_run_again(bezzel, tmp_path):
    def shell(script):
        environment = {**os.environ, "PATH": f"{tmp_path}:{os.environ['PATH']}", "PARALLEL_HOME": str(tmp_path)}
        return subprocess.run(
            script, shell=True, cwd=tmp_path, env=environment, capture_output=True, text=True, check=False
        )

    # The first run of shard 5 is killed before it can print.
    wrapper = tmp_path / "bezzel"
    wrapper.write_text(
        '#!/bin/sh\ncase "$*" in *" 5/8") [ -e killed ] || { touch killed; kill -KILL $$; };; esac\n'
        f'exec "{bezzel.path}" "$@"\n'
    )
    wrapper.chmod(0o755)
    recipe = f"parallel --joblog jobs.log --resume-failed 'bezzel {QUESTION} --threads 1 --shard {{}}/8 > {{}}.json' ::: $(seq 8)"

    assert shell(recipe).returncode == 1
    refusal = shell("bezzel merge *.json -q")
    assert refusal.returncode == 2 and "5.json" in refusal.stderr
    assert shell(recipe).returncode == 0
    assert len((tmp_path / "jobs.log").read_text().splitlines()) == 1 + 8 + 1
    assert int(shell("bezzel merge *.json -q").stdout) == bezzel.number(*QUESTION.split())
