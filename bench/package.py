"""A call in Python against the same question put to the command, both with the answer's placement read."""

import json
import shlex
import statistics
import subprocess
import time
from collections.abc import Callable, Iterator, Mapping
from functools import partial

import bezzel
from measure import BEZZEL, Row, Settings, Timed, compare

SECONDS_A_ROW = 4
LEAST_RUNS = 5


def _in_python(call: Callable[[], bezzel.Answer]) -> str:
    answer = call()
    return f"{answer.value} {answer.count} {answer.placement is not None}"


def _by_command(line: str) -> str:
    answer = json.loads(subprocess.run([BEZZEL, *shlex.split(line), "--json"], capture_output=True, check=True).stdout)
    return f"{answer.get('value')} {answer.get('count')} {'placement' in answer}"


def _rows(calls: Mapping[str, Callable[[], bezzel.Answer]], burst: int) -> Iterator[Row]:
    """The medians of runs that alternate, `burst` at a time, as in a loop over boards."""
    for line, call in calls.items():
        ways = {"bezzel": partial(_in_python, call), "the command": partial(_by_command, line)}
        seconds: dict[str, list[float]] = {name: [] for name in ways}
        answers, end = {}, time.perf_counter() + SECONDS_A_ROW
        while time.perf_counter() < end or len(seconds["bezzel"]) < LEAST_RUNS:
            for name in [name for name in ways for _ in range(burst)]:
                start = time.perf_counter()
                answers[name] = ways[name]()
                seconds[name].append(time.perf_counter() - start)
        ours, theirs = (Timed(name, statistics.median(seconds[name]), answers[name]) for name in ways)
        yield compare(f"Python: {line}", ours, [theirs])


def small(_: Settings) -> Iterator[Row]:
    calls = {
        "safe 8 --put queen@d4": lambda: bezzel.safe(8, put="queen@d4"),
        "trap queen --king b7": lambda: bezzel.trap("queen", king="b7"),
        "pack knight 8 --hole a1": lambda: bezzel.pack("knight", 8, hole="a1"),
        "pack queen 8": lambda: bezzel.pack("queen", 8),
        "pack queen 8 --count": lambda: bezzel.pack("queen", 8, count=True),
        "cover knight 8": lambda: bezzel.cover("knight", 8),
    }
    return _rows(calls, burst=20)


def large(_: Settings) -> Iterator[Row]:
    calls = {
        "pack knight 1000": lambda: bezzel.pack("knight", 1000),
        "pack queen 16 --count": lambda: bezzel.pack("queen", 16, count=True),
        "cover queen 14": lambda: bezzel.cover("queen", 14),
        "cover knight 14": lambda: bezzel.cover("knight", 14),
    }
    return _rows(calls, burst=1)
