"""HiGHS and Glucose read the exported files, and reach the brute force's answers."""

import json

import highspy
from pysat.formula import CNF
from pysat.solvers import Glucose4


def export(bezzel, line, path, *extra):
    ran = bezzel.run(*bezzel.arguments(line["question"]), *extra, "--export", path, input=json.dumps(line["board"]))
    assert ran.returncode == 0, ran.stderr
    return str(path)


def test_lp(bezzel, small_questions, tmp_path):
    for line in (line for line in small_questions if "value" in line):
        solver = highspy.Highs()
        solver.setOptionValue("output_flag", False)
        assert solver.readModel(export(bezzel, line, tmp_path / "model.lp")) == highspy.HighsStatus.kOk, line
        solver.run()
        if line["value"] is None:
            assert solver.getModelStatus() == highspy.HighsModelStatus.kInfeasible, line
        else:
            assert solver.getModelStatus() == highspy.HighsModelStatus.kOptimal, line
            assert round(solver.getObjectiveValue()) == line["value"], line


def test_cnf(bezzel, small_questions, tmp_path):
    for line in (line for line in small_questions if "value" in line):
        value = line["value"]
        better = 3 if value is None else value + (1 if line["question"]["kind"] == "pack" else -1)
        for size in (size for size in (value, better) if size is not None and size >= 0):
            clauses = CNF(from_file=export(bezzel, line, tmp_path / "model.cnf", "--pieces", size))
            with Glucose4(bootstrap_with=clauses.clauses) as solver:
                assert solver.solve() == (size == value), line
