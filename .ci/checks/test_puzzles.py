"""Armies and further rules against the brute force's answers, and against published terms."""

import json
import re
import shlex

import pytest
from conftest import ROOT

from published import puzzle_reaches


def ask(bezzel, line, *flags, may_misfit=False):
    return bezzel.answer(*line["args"], *flags, input=json.dumps(line["board"]), may_misfit=may_misfit)


def test_every_field(bezzel, small_puzzles):
    for line in small_puzzles:
        ran = bezzel.run(*line["args"], "-q", input=json.dumps(line["board"]))
        expected = (1, "") if line["optimum"] is None else (0, f"{line['optimum']}\n")
        assert (ran.returncode, ran.stdout) == expected, line
        if "count" in line:
            assert ask(bezzel, line, "--count")["count"] == str(line["count"]), line
            assert ask(bezzel, line, "--all")["count"] == str(line["count"]), line
        for flags in [["--distinct"], ["--distinct", "--all"]] if "distinct" in line else []:
            answer = ask(bezzel, line, *flags)
            assert (answer["count"], answer["symmetries"]) == (str(line["distinct"]), line["symmetries"]), line


@pytest.mark.parametrize("engine", ["branch", "sat", "propagate", "simplex"])
def test_each_general_engine(bezzel, small_puzzles, engine):
    fitted = 0
    for line in small_puzzles:
        if answer := ask(bezzel, line, "--engine", engine, may_misfit=engine == "branch"):
            assert answer.get("objective", answer.get("value")) == line["optimum"], line
            fitted += 1
    assert fitted >= 300


def test_an_answer_passes_its_own_check(bezzel, small_puzzles):
    checked = 0
    for line in small_puzzles:
        board, (kind, army, _, *flags) = line["board"], line["args"]
        has_old_walls = "wall" in army and board["walls"]
        if line["optimum"] is None or board["pieces"] or "targets" in board or has_old_walls:
            continue
        diagram = bezzel.run(*line["args"], "--print", "diagram", input=json.dumps(board)).stdout
        assert bezzel.number(kind, army, "-", *flags, "--check", input=diagram) == line["optimum"], line
        checked += 1
    assert checked >= 200


def test_published_terms_within_a_second(shared):
    for reach in puzzle_reaches(shared / "published-puzzles.tsv", seconds=1):
        assert not reach.wrong
        assert len(reach.reproduced) >= 2, reach.source


def test_the_manuals_slow_puzzle(bezzel):
    """`cargo test` passes over it, since it needs an optimised build."""
    page = (ROOT / "docs/puzzles.md").read_text()
    ((command, code, output),) = re.findall(r"```console,ignore\n\$ bezzel (.*)\n\? (\d)\n((?s:.*?))\n```", page)
    ran = bezzel.run(*shlex.split(command))
    assert (ran.returncode, ran.stdout) == (int(code), output)
