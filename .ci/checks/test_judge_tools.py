"""online-judge-tools and Kattis problemtools take our exports."""

import os
import subprocess

import pytest
from onlinejudge_command.main import get_parser
from onlinejudge_command.subcommand import test as oj_test

PROBLEMS = ["qkp", "queenbl", "knights"]


@pytest.mark.parametrize("problem", PROBLEMS)
def test_oj(bezzel, problem, tmp_path, monkeypatch):
    assert bezzel.run("judge", "export", problem, tmp_path).returncode == 0
    monkeypatch.chdir(tmp_path)
    checker = f"{bezzel.path} judge check {problem}"
    # The subcommand, since the front end looks online for a newer release.
    for command, passes in [(f"{bezzel.path} judge solve {problem}", True), ("echo 1", False)]:
        assert oj_test.run(get_parser().parse_args(["test", "-c", command, "--judge-command", checker])) == passes


@pytest.mark.parametrize(
    ("problem", "form"), [*((problem, "kattis") for problem in PROBLEMS), ("knights", "kattis-2023")]
)
def test_verifyproblem(bezzel, problem, form, tmp_path):
    assert bezzel.run("judge", "export", problem, tmp_path / problem, "--format", form).returncode == 0
    if problem == "queenbl":
        flags = "input_validator_flags: --most 64\noutput_validator_flags: case_sensitive --strict\n"
        (tmp_path / problem / "data/testdata.yaml").write_text(flags)
    environment = {**os.environ, "PATH": f"{bezzel.path.parent}:{os.environ['PATH']}"}
    ran = subprocess.run(
        ["verifyproblem", tmp_path / problem], env=environment, capture_output=True, text=True, check=False
    )
    assert ran.returncode == 0 and " 0 errors" in ran.stdout, ran.stdout + ran.stderr
    assert form == "kattis" or "timelim to 10 secs" in ran.stdout, ran.stdout
