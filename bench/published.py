"""Reproduces published sequences, each until a term passes the time limit, and prints how far it got."""

import argparse
import csv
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


def _follow(source: str, terms: list[Term], seconds: float) -> Reach:
    reproduced, wrong = [], []
    for term in sorted(terms, key=_order):
        size = [] if term["size"] == "best" else ["--pieces", term["size"]]
        command = [BEZZEL, *_question(term), f"{term['rows']}x{term['cols']}", *size, "-q", f"--time-limit={seconds}"]
        ran = subprocess.run(command, capture_output=True, text=True, check=False)
        if ran.returncode == 3:
            break
        if ran.stdout.strip() == term["value"]:
            reproduced.append(term)
        else:
            wrong.append(f"{' '.join(command)}: {ran.stdout.strip()}{ran.stderr}, but {source} has {term['value']}")
    sizes = {term["size"] for term in terms}
    size = ["--pieces", sizes.pop() if len(sizes) == 1 else "k"] if sizes != {"best"} else []
    return Reach(source, " ".join(_question(terms[0]) + size), len(terms), reproduced, wrong)


def reaches(table: Path, seconds: float) -> Iterator[Reach]:
    sequences = defaultdict(list)
    with table.open(newline="") as file:
        for term in csv.DictReader(file, delimiter="\t"):
            sequences[term["source"]].append(term)
    for source, terms in sequences.items():
        yield _follow(source, terms, seconds)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("table", type=Path, nargs="?", default=ROOT.parent / "shared/data/published.tsv")
    parser.add_argument("--seconds", type=float, default=1, help="for each term")
    arguments = parser.parse_args()
    if not arguments.table.is_file():
        parser.error(f"no such file: {arguments.table}")
    subprocess.run(["cargo", "build", "--release", "--locked", "--quiet"], cwd=ROOT, check=True)
    print("| sequence | question | terms reproduced | largest board |\n|---|---|--:|--:|")
    wrong = []
    for reach in reaches(arguments.table, arguments.seconds):
        board = "{rows}x{cols}".format_map(reach.reproduced[-1]) if reach.reproduced else "-"
        print(
            f"| {reach.source} | `{reach.question}` | {len(reach.reproduced)} of {reach.terms} | {board} |", flush=True
        )
        wrong += reach.wrong
    if wrong:
        raise SystemExit("\n".join(wrong))


if __name__ == "__main__":
    main()
