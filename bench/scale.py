"""How `pack knight` grows in time and memory with the board, at 30 % holes, and how long `verify` takes."""

import os
import random
import subprocess
import tempfile
import time
from pathlib import Path

from measure import BEZZEL

HOLE_OR_OPEN = bytes(ord("_" if byte < 77 else ".") for byte in range(256))


def _write_board(path: Path, side: int) -> None:
    chance = random.Random(side)
    with path.open("wb") as file:
        for _ in range(side):
            file.write(chance.randbytes(side).translate(HOLE_OR_OPEN) + b"\n")


def _print_row(name: str, side: int, arguments: list[str], output: Path) -> None:
    start = time.perf_counter()
    with output.open("wb") as file:
        _, status, usage = os.wait4(subprocess.Popen([BEZZEL, *arguments], stdout=file).pid, 0)
    if status != 0:
        raise SystemExit(f"{name} failed")
    print(
        f"| {name} | {side} | {time.perf_counter() - start:.2f} | {usage.ru_maxrss * 1024 / side**2:.1f} |", flush=True
    )


def main() -> None:
    print("| work | side | seconds | peak bytes a square |\n|---|--:|--:|--:|")
    with tempfile.TemporaryDirectory() as folder:
        board, answer, verdict = (Path(folder, name) for name in ("board", "answer", "verdict"))
        for side, form in [(1500, "-q"), (4744, "-q"), (10_000, "-q"), (2000, "--json")]:
            _write_board(board, side)
            _print_row(f"`pack knight {form}`", side, ["pack", "knight", str(board), form], answer)
        _print_row("`verify --strict` of that answer", 2000, ["verify", "--strict", str(answer)], verdict)


if __name__ == "__main__":
    main()
