"""The Windows command, which `.ci/wine` has built."""

import json
import os
import signal
import subprocess
import time
from contextlib import contextmanager
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
BEZZEL = ["wine", os.environ["BEZZEL_FOR_WINDOWS"]]
OWN = ["judge", "stress", "--gen", "contestant echo", "--reference", "contestant copy", "--runs", "3", "--json"]


def run(*arguments, cwd=ROOT):
    command = [*BEZZEL, *arguments]
    return subprocess.run(command, cwd=cwd, stdin=subprocess.DEVNULL, capture_output=True, text=True, check=False)


@contextmanager
def start(*arguments):
    with subprocess.Popen([*BEZZEL, *arguments], stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, text=True) as child:
        try:
            yield child
        finally:
            child.kill()


def becomes(is_running):
    for _ in range(200):
        if (
            subprocess.run(["pgrep", "-f", "left-behind"], capture_output=True, check=False).returncode == 0
        ) == is_running:
            return True
        time.sleep(0.1)
    return False


@pytest.mark.parametrize(
    ("arguments", "number"),
    [
        (["pack", "knight", r"examples\holes.txt"], 16),
        (["pack", "k queens, k black queens", "6", "--between", "colors"], 5),
        (["cover", "queen", "7", "--engine", "sat"], 4),
        (["pack", "queen", "12", "--count"], 14200),
        (["safe", "8/8/8/3Q4/8/8/8/8"], 36),
    ],
)
def test_answers(arguments, number):
    assert run(*arguments, "-q").stdout == f"{number}\n"


def test_a_time_limit_and_ctrl_c_leave_bounds():
    limited = run("cover", "knight", "30", "--json", "--time-limit", "1")
    assert (limited.returncode, json.loads(limited.stdout)["status"]) == (3, "bounds")
    with start("cover", "knight", "30", "--json", "--time-limit", "100") as child:
        time.sleep(4)
        child.send_signal(signal.SIGINT)
        assert json.loads(child.communicate(timeout=20)[0])["status"] == "bounds" and child.returncode == 3


def test_files(tmp_path):
    (tmp_path / "my é").mkdir()
    for part in "12":
        shard = run("cover", "queen", "8", "--shard", f"{part}/2", "--checkpoint", rf"my é\{part}.saved", cwd=tmp_path)
        (tmp_path / f"my é/{part}.JSON").write_text(shard.stdout.replace("\n", "\r\n"), encoding="utf-16")
    assert run("merge", r"my é\*.json", "-q", cwd=tmp_path).stdout == "5\n"
    assert run("cover", "queen", "6", "--proof", "p", "--picture", "p.png", cwd=tmp_path).returncode == 0
    assert "formula.opb states the question" in run("verify", "p", cwd=tmp_path).stdout
    assert run("judge", "export", "queenbl", "kit", "--format", "kattis", cwd=tmp_path).returncode == 0
    assert not any(b"\r" in path.read_bytes() for path in (tmp_path / "kit").rglob("*") if path.is_file())


@pytest.mark.parametrize("problem", ["qkp", "queenbl", "knights"])
def test_a_right_solution(problem):
    ran = run("judge", "stress", problem, "--runs", "5", "--json", "--", problem, cwd=Path(BEZZEL[1]).parent)
    assert json.loads(ran.stdout)["verdict"] == "accepted", ran.stdout[:2000]


@pytest.mark.parametrize(
    ("mode", "verdict", "reason"),
    [
        ("copy", "accepted", ""),
        ("silent", "wrong-answer", "nothing"),
        ("crash", "runtime-error", "0xc0000005"),
        ("hog", "memory-limit", "--memory-limit"),
        # Wine 8 gives no processor time for a job, so only the clock can end these.
        ("spin", "time-limit", "--time-limit"),
        ("parent", "time-limit", "by the clock"),
        ("flood", "output-limit", "--output-limit"),
    ],
)
def test_verdicts(mode, verdict, reason):
    limits = ["--time-limit", "0.3", "--memory-limit", "100M", "--output-limit", "100K"]
    report = json.loads(run(*OWN, *limits, "--", "contestant", mode).stdout)
    assert report["verdict"] == verdict and reason in report.get("reason", ""), report
    assert becomes(False)


@pytest.mark.parametrize("ending", [signal.SIGINT, signal.SIGKILL])
def test_nothing_stays_running(ending):
    with start(*OWN, "--time-limit", "100", "--", "contestant", "parent") as child:
        assert becomes(True)
        child.send_signal(ending)
        assert child.wait(timeout=20) == (3 if ending == signal.SIGINT else -ending)
    assert becomes(False)


def test_the_command_to_repeat_has_double_quotes():
    ran = run(*OWN[:-1], "--", "contestant")
    assert '--gen "contestant echo" --reference "contestant copy" --runs 3' in ran.stdout
