"""How `pack knight` grows in time and memory with the board, at 30 % holes, and how long `verify` takes."""

import math
import os
import random
import subprocess
import tempfile
import time
from pathlib import Path

from measure import BEZZEL

HOLE_OR_OPEN = bytes(ord("_" if byte < 77 else ".") for byte in range(256))


def _write_board(path: Path, sides: list[int]) -> None:
    chance = random.Random(sides[0])
    with path.open("wb") as file:
        if len(sides) > 2:
            file.write(f"shape {'x'.join(map(str, sides))}\n".encode())
        for _ in range(math.prod(sides[:-1])):
            file.write(chance.randbytes(sides[-1]).translate(HOLE_OR_OPEN) + b"\n")


def _print_row(name: str, sides: list[int], arguments: list[str], output: Path) -> None:
    start = time.perf_counter()
    with output.open("wb") as file:
        _, status, usage = os.wait4(subprocess.Popen([BEZZEL, *arguments], stdout=file).pid, 0)
    if status != 0:
        raise SystemExit(f"{name} failed")
    seconds, per_square = time.perf_counter() - start, usage.ru_maxrss * 1024 / math.prod(sides)
    print(f"| {name} | {'x'.join(map(str, sides))} | {seconds:.2f} | {per_square:.1f} |", flush=True)


def main() -> None:
    print("| work | board | seconds | peak bytes a square |\n|---|--:|--:|--:|")
    with tempfile.TemporaryDirectory() as folder:
        board, answer, verdict = (Path(folder, name) for name in ("board", "answer", "verdict"))
        quiet = [([side] * axes, "-q") for side, axes in [(1500, 2), (4744, 2), (10_000, 2), (200, 3)]]
        for sides, form in [*quiet, ([200] * 3, "--json"), ([2000] * 2, "--json")]:
            _write_board(board, sides)
            _print_row(f"`pack knight {form}`", sides, ["pack", "knight", str(board), form], answer)
        _print_row("`verify --strict` of that answer", [2000] * 2, ["verify", "--strict", str(answer)], verdict)


if __name__ == "__main__":
    main()
