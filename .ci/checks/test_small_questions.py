import json


def test_safe_squares(bezzel, small_questions):
    lines = [line for line in small_questions if line["question"]["kind"] == "safe"]
    assert lines
    for line in lines:
        answer = bezzel.answer(*bezzel.arguments(line["question"]), "--list", input=json.dumps(line["board"]))
        assert answer["count"] == str(line["count"]), line
