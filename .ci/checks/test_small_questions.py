import json

import pytest


def test_safe_squares(bezzel, small_questions):
    lines = [line for line in small_questions if line["question"]["kind"] == "safe"]
    assert lines
    for line in lines:
        answer = bezzel.answer(*bezzel.arguments(line["question"]), "--list", input=json.dumps(line["board"]))
        assert answer["count"] == str(line["count"]), line


def placing(small_questions):
    lines = [line for line in small_questions if line["question"]["kind"] != "safe"]
    assert lines
    return lines


@pytest.mark.parametrize("engine", [None, "matching", "branch", "lagrange", "frontier", "local", "sat"])
def test_optima(bezzel, small_questions, engine):
    fitted = 0
    for line in placing(small_questions):
        arguments = [*bezzel.arguments(line["question"]), *(["--engine", engine] if engine else [])]
        answer = bezzel.answer(*arguments, input=json.dumps(line["board"]), may_misfit=bool(engine))
        if answer is not None:
            assert answer.get("value") == line["value"], line
            assert answer["status"] != "bounds" or engine == "local", line
            fitted += 1
    assert fitted >= 50
