import json
import re

import pytest


def expected(path):
    return [int(number) for number in re.findall(r"Case #\d+: (\d+)", path.read_text())]


@pytest.mark.parametrize("name", ["no-cheating-1", "no-cheating-2"])
def test_no_cheating(bezzel, shared, name):
    words = iter((shared / f"code-jam/{name}.in").read_text().split())
    values = []
    for _ in range(int(next(words))):
        rows, columns = int(next(words)), next(words)
        diagram = "\n".join([f"{rows} {columns}", *(next(words) for _ in range(rows))])
        answer = bezzel.answer("pack", "sWfF", "-", "--legend", "x=hole", input=diagram)
        assert answer["evidence"]["kind"] == "groups"
        values.append(answer["value"])
    assert values == expected(shared / f"code-jam/{name}.ans")


def test_fashion_show(bezzel, shared):
    words = iter((shared / "code-jam/fashion-show.in").read_text().split())
    values = []
    for _ in range(int(next(words))):
        side, count = int(next(words)), int(next(words))
        models = [(next(words), [int(next(words)), int(next(words))]) for _ in range(count)]
        values.append(0)
        for piece, marks in (("rook", "xo"), ("bishop", "+o")):
            given = [{"piece": piece, "square": square} for mark, square in models if mark in marks]
            board = json.dumps({"rows": side, "columns": side, "pieces": given})
            values[-1] += len(given) + bezzel.answer("pack", piece, "-", input=board)["value"]
    assert values == expected(shared / "code-jam/fashion-show.ans")
