"""What the first release wrote, or read rightly, gives the same result today."""

import json
import random

import pytest
from conftest import ROOT, Bezzel


class FirstRelease(Bezzel):
    path = ROOT / "target/first-release/debug/bezzel"


first = FirstRelease()
PLACING = [[], ["--count"], ["--distinct"], ["--pieces", 2], ["--pieces", 2, "--count"], ["--all", "--limit", 3]]
PLACING += [["--pieces", "any", "--distinct", "--all", "--limit", 50], ["--pieces", 3, "--distinct", "--shard", "1/2"]]
PLACING += [["--time-limit", 0], ["--count", "--time-limit", 0], ["--memory", "1K"], ["--pieces", "any", "--count"]]


def test_its_answers_get_the_same_verdicts(bezzel, small_questions):
    chance = random.Random(1)
    for line in small_questions:
        question = line["question"]
        for flags in [["--list"]] if question["kind"] == "safe" else chance.sample(PLACING, 3):
            stored = first.run(*first.arguments(question), *flags, "--json", input=json.dumps(line["board"])).stdout
            assert bezzel.run("verify", "-", input=stored).returncode == 0, stored
            strict = [release.run("verify", "-", "--strict", input=stored).returncode for release in (first, bezzel)]
            assert strict[0] == strict[1], stored


def test_its_shards_merge(bezzel, small_questions):
    for line in [line for line in small_questions if "by_size" in line][:60]:
        arguments = [*first.arguments(line["question"]), "--pieces", "any", "--count", "--shard"]
        shards = "".join(first.run(*arguments, f"{i}/3", input=json.dumps(line["board"])).stdout for i in (1, 2, 3))
        assert bezzel.number("merge", "-", input=shards) == sum(line["by_size"])


def test_its_shards_merge_with_todays(bezzel, small_questions):
    for line in [line for line in small_questions if "by_size" in line][:60]:
        arguments = [*first.arguments(line["question"]), "--pieces", "any", "--count", "--shard"]
        runs = [(first, "1/3"), (bezzel, "2/3"), (first, "3/3")]
        shards = "".join(by.run(*arguments, part, input=json.dumps(line["board"])).stdout for by, part in runs)
        assert bezzel.number("merge", "-", input=shards) == sum(line["by_size"])
    for question, count in [("pack queen 10 --pieces 10", 724), ("cover queen 8 --pieces 5", 4860)]:
        runs = [(first, "1/2"), (bezzel, "2/2")]
        shards = "".join(by.run(*question.split(), "--count", "--shard", part).stdout for by, part in runs)
        assert bezzel.number("merge", "-", input=shards) == count


@pytest.mark.parametrize("form", ["diagram", "fen"])
def test_its_printed_boards_read_back(bezzel, small_questions, form):
    for line in small_questions:
        stored = first.run("safe", "-", "--print", form, input=json.dumps(line["board"])).stdout
        old, new = (release.run("safe", "-", "--json", input=stored) for release in (first, bezzel))
        assert json.loads(old.stdout)["board"] == json.loads(new.stdout)["board"], stored


def random_diagram(chance):
    """A FEN, and the same board as someone might type or save it."""
    height, width = chance.randint(2, 10), chance.randint(2, 10)
    rows = [[chance.choice("......._#QRNkpb") for _ in range(width)] for _ in range(height)]
    rows[chance.randrange(height)][chance.randrange(width)] = "."
    fen = "/".join("".join(row) for row in rows)
    between = chance.choice(["", "", " ", " ", "  ", ",", ", ", ";", "\t", "|", " | "])
    ranks = chance.choice([None, None, range(height, 0, -1), range(1, height + 1)])
    lines = [between.join(row) for row in rows]
    if ranks:
        pattern = chance.choice(["{rank}{gap}{line}", "{line}{gap}{rank}", "{rank:2} | {line} | {rank}"])
        pattern = pattern if between.strip() in ("", "|") else "{rank}{gap}{line}"
        lines = [
            pattern.format(rank=rank, gap=between or " ", line=line) for rank, line in zip(ranks, lines, strict=True)
        ]
    elif chance.random() < 0.3:
        start, end = chance.choice([("|", "|"), ("  ", " "), ("\t", "\t"), ("", between), ('"', '"')])
        lines = [start + line + end for line in lines] if "|" not in start or between.strip() in ("", "|") else lines
    if chance.random() < 0.2:
        rule = chance.choice(["+" + "-" * 2 * width + "+", "-" * (2 * width + 3), "─" * width])
        lines = [rule, *lines, rule]
    if width > 2 and chance.random() < 0.3:
        letters = ranks is None or ranks[0] > 1
        labels = (between or " ").join("abcdefghij"[x] if letters else str(x + 1) for x in range(width))
        lines.insert(chance.choice([0, len(lines)]), (between if ranks else "") + labels)
    if chance.random() < 0.2:
        lines.insert(0, f"{height} {width}")
    if chance.random() < 0.4:
        titles = ["My board", "Puzzle 7", "PUZZLE", "Case #1:", "# from the book", "White to move", "level", "Knights"]
        lines.insert(0, chance.choice(titles))
    return fen, chance.choice(["\n", "\n", "\r\n", "\n\n", " \n"]).join(lines) + "\n"


def test_diagrams_that_it_read_rightly(bezzel):
    chance, compared = random.Random(2), 0
    for _ in range(1500):
        fen, diagram = random_diagram(chance)
        right = bezzel.run("safe", "-", "--print", "diagram", input=fen).stdout
        new = bezzel.run("safe", "-", "--print", "diagram", input=diagram)
        assert new.stdout == right or new.returncode == 2, diagram
        if first.run("safe", "-", "--print", "diagram", input=diagram).stdout == right:
            assert new.stdout == right, diagram + new.stderr
            compared += 1
    assert compared > 1000
