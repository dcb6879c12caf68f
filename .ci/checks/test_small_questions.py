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


@pytest.mark.parametrize("engine", [None, "branch", "frontier", "lines", "lanes"])
def test_counts(bezzel, small_questions, engine):
    fitted = 0
    for line in placing(small_questions):
        arguments = [*bezzel.arguments(line["question"]), *(["--engine", engine] if engine else [])]
        board = json.dumps(line["board"])
        answer = bezzel.answer(*arguments, "--count", input=board, may_misfit=bool(engine))
        if answer is None or line["value"] is None:
            assert answer is None or answer["status"] == "infeasible", line
            continue
        fitted += 1
        assert answer["count"] == str(line["count"]), line
        answer = bezzel.answer(*arguments, "--distinct", input=board)
        assert (answer["count"], answer["symmetries"]) == (str(line["distinct"]), line["symmetries"]), line
        if "by_size" in line:
            answer = bezzel.answer(*arguments, "--count", "--pieces", "any", input=board, may_misfit=bool(engine))
            assert answer is None or answer["by_size"] == list(map(str, line["by_size"])), line
    assert fitted >= 30


def test_lists(bezzel, small_questions):
    for line in (line for line in placing(small_questions) if line["value"] is not None):
        for flags, expected in [(["--all"], line["count"]), (["--all", "--distinct"], line["distinct"])]:
            answer = bezzel.answer(*bezzel.arguments(line["question"]), *flags, input=json.dumps(line["board"]))
            assert answer["count"] == str(expected), line
