"""Reproduces published sequences, each until a term passes the time limit, and prints how far it got."""

import argparse
import csv
import math
import os
import shlex
import subprocess
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from measure import BEZZEL, ROOT

Term = dict[str, str]


@dataclass(frozen=True)
class Reach:
    source: str
    question: str
    terms: int
    reproduced: list[Term]
    wrong: list[str]


def _question(term: Term) -> list[str]:
    words = [term["question"], term["piece"]]
    words += [] if term["topology"] == "flat" else ["--topology", term["topology"]]
    words += [] if term["rule"] == "-" else [f"--{term['rule']}"]
    return words + ([] if term["what"] == "value" else [f"--{term['what']}"])


def _order(term: Term) -> tuple[int, int]:
    return int(term["rows"]) * int(term["cols"]), int(term["size"]) if term["size"].isdigit() else 0


def _follow(source: str, question: str, terms: list[Term], seconds: float, patience: int = 1) -> Reach:
    """Each term has its command line in `arguments`, and its board in `board`. It ends after `patience` misses in a row."""
    reproduced, wrong, misses = [], [], 0
    for term in terms:
        command = [BEZZEL, *shlex.split(term["arguments"]), "-q", f"--time-limit={seconds}"]
        ran = subprocess.run(command, capture_output=True, text=True, check=False)
        misses = misses + 1 if ran.returncode == 3 else 0
        if misses == patience:
            break
        elif misses:
            continue
        if ran.stdout.strip() == term["value"]:
            reproduced.append(term)
        else:
            wrong.append(f"{shlex.join(command)}: {ran.stdout.strip()}{ran.stderr}, but {source} has {term['value']}")
    return Reach(source, question, len(terms), reproduced, wrong)


def _sequences(table: Path) -> dict[str, list[Term]]:
    sequences = defaultdict(list)
    with table.open(newline="") as file:
        for term in csv.DictReader(file, delimiter="\t"):
            sequences[term["source"]].append(term)
    return sequences


def reaches(table: Path, seconds: float) -> Iterator[Reach]:
    for source, terms in _sequences(table).items():
        for term in terms:
            term["board"] = f"{term['rows']}x{term['cols']}"
            size = [] if term["size"] == "best" else ["--pieces", term["size"]]
            term["arguments"] = shlex.join([*_question(term), term["board"], *size])
        sizes = {term["size"] for term in terms}
        size = ["--pieces", sizes.pop() if len(sizes) == 1 else "k"] if sizes != {"best"} else []
        yield _follow(source, " ".join(_question(terms[0]) + size), sorted(terms, key=_order), seconds)


def puzzle_reaches(table: Path, seconds: float, patience: int = 3) -> Iterator[Reach]:
    """For a table that gives each term's n and its command line. The question shown is the first term's."""
    for source, terms in _sequences(table).items():
        for term in terms:
            term["board"] = f"n = {term['n']}"
        terms.sort(key=lambda term: math.prod(map(int, term["n"].split("x"))))
        yield _follow(source, terms[0]["arguments"], terms, seconds, patience)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("table", type=Path, nargs="?", default=ROOT.parent / "shared/data/published.tsv")
    parser.add_argument("--seconds", type=float, default=1, help="for each term")
    arguments = parser.parse_args()
    if not arguments.table.is_file():
        parser.error(f"no such file: {arguments.table}")
    if "BEZZEL" not in os.environ:
        subprocess.run(["cargo", "build", "--release", "--locked", "--quiet"], cwd=ROOT, check=True)
    print("| sequence | question | terms reproduced | largest board |\n|---|---|--:|--:|")
    wrong = []
    has_commands = "arguments" in arguments.table.read_text().partition("\n")[0]
    for reach in (puzzle_reaches if has_commands else reaches)(arguments.table, arguments.seconds):
        board = reach.reproduced[-1]["board"] if reach.reproduced else "-"
        print(
            f"| {reach.source} | `{reach.question}` | {len(reach.reproduced)} of {reach.terms} | {board} |", flush=True
        )
        wrong += reach.wrong
    if wrong:
        raise SystemExit("\n".join(wrong))


if __name__ == "__main__":
    main()
