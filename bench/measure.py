"""Timing, and the rows of results."""

import statistics
import subprocess
import time
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
BEZZEL = str(ROOT / "target/release/bezzel")


@dataclass(frozen=True)
class Timed:
    name: str
    seconds: float
    answer: str | None  # None if the time limit came first


@dataclass(frozen=True)
class Row:
    name: str
    ours: Timed
    peer: Timed

    @property
    def ratio(self) -> float:
        return self.peer.seconds / self.ours.seconds


@dataclass(frozen=True)
class Settings:
    folder: Path
    seeds: int
    limit: float


def process(name: str, command: Sequence[str]) -> Timed:
    """The median of up to nine whole runs, as many as fit in about a second."""
    times: list[float] = []
    while len(times) < 9 and sum(times) < 1:
        start = time.perf_counter()
        ran = subprocess.run(command, capture_output=True, text=True, check=False)
        times.append(time.perf_counter() - start)
        if ran.returncode not in (0, 1, 3):
            raise SystemExit(f"{' '.join(command)} failed: {ran.stderr}")
    return Timed(name, statistics.median(times), None if ran.returncode == 3 else ran.stdout.strip())


def bezzel(*arguments: str) -> Timed:
    return process("bezzel", [BEZZEL, *arguments])


def compiled(source: str, folder: Path, *flags: str) -> str:
    program = folder / Path(source).stem
    subprocess.run(["cc", "-O2", *flags, "-o", program, ROOT / "bench/peers" / source], check=True)
    return str(program)


def compare(name: str, ours: Timed, peers: Sequence[Timed]) -> Row:
    """The row against the fastest peer. Every answer that was reached must be the same."""
    answers = {run.name: run.answer for run in [ours, *peers] if run.answer is not None}
    if len(set(answers.values())) > 1:
        raise SystemExit(f"{name}: the answers differ: {answers}")
    return Row(name, ours, min(peers, key=lambda peer: (peer.answer is None, peer.seconds)))
