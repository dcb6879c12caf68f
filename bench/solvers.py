"""The general solvers. Each runs in a process of its own, since their libraries clash."""

import multiprocessing
import time
from concurrent.futures import ProcessPoolExecutor

from measure import Timed
from models import Model


def _cp_sat(model: Model, limit: float, workers: int) -> Timed:
    from ortools.sat.python import cp_model

    program = cp_model.CpModel()
    chosen = [program.new_bool_var("") for _ in range(model.variables)]
    for group in model.at_most_one:
        program.add_at_most_one(chosen[index] for index in group)
    for need in model.at_least_one:
        program.add_bool_or(chosen[index] for index in need)
    (program.maximize if model.maximize else program.minimize)(sum(chosen))
    solver = cp_model.CpSolver()
    solver.parameters.max_time_in_seconds = limit
    solver.parameters.num_workers = workers
    if workers == 1:
        solver.parameters.linearization_level = 2
    start = time.perf_counter()
    status = solver.solve(program)
    seconds = time.perf_counter() - start
    answer = {cp_model.OPTIMAL: str(round(solver.objective_value)), cp_model.INFEASIBLE: ""}.get(status)
    return Timed(f"CP-SAT/{workers}", seconds, answer)


def _highs(model: Model, limit: float) -> Timed:
    import highspy

    solver = highspy.Highs()
    solver.setOptionValue("output_flag", False)
    solver.setOptionValue("time_limit", float(limit))
    chosen = [solver.addBinary(obj=-1 if model.maximize else 1) for _ in range(model.variables)]
    for group in model.at_most_one:
        solver.addConstr(solver.qsum(chosen[index] for index in group) <= 1)
    for need in model.at_least_one:
        solver.addConstr(solver.qsum(chosen[index] for index in need) >= 1)
    start = time.perf_counter()
    solver.run()
    seconds = time.perf_counter() - start
    if solver.getModelStatus() == highspy.HighsModelStatus.kOptimal:
        return Timed("HiGHS", seconds, str(abs(round(solver.getObjectiveValue()))))
    return Timed("HiGHS", seconds, "" if solver.getModelStatus() == highspy.HighsModelStatus.kInfeasible else None)


def optimize(model: Model, limit: float) -> list[Timed]:
    """Only the best peer counts, so each is stopped once it is behind an earlier one."""
    runs: list[Timed] = []
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn"), max_tasks_per_child=1) as pool:
        for workers in (0, 1, 8):
            allowed = min([limit, *(run.seconds for run in runs if run.answer is not None)])
            job = pool.submit(_cp_sat, model, allowed, workers) if workers else pool.submit(_highs, model, allowed)
            runs.append(job.result())
    return runs
