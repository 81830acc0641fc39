import _thread
import doctest
import signal
import subprocess
import sys
import threading
import traceback
from pathlib import Path

import pytest

import bezzel

DOCS = Path(__file__).parents[2] / "docs"


def queens(n):
    model = bezzel.Model()
    q = model.int_vars(n, 0, n - 1, "q")
    for i in range(n):
        for j in range(i):
            model.add(bezzel.rule(lambda a, b, d=i - j: a != b and abs(a - b) != d, q[j], q[i]))
    return model, q


def golomb(marks):
    model = bezzel.Model()
    x = model.int_vars(marks, 0, marks**3)
    for a, b in zip(x, x[1:]):
        model.add(a < b)
    model.add(
        bezzel.all_different(model.define(b - a) for i, a in enumerate(x) for b in x[i + 1 :])
    )
    model.minimize(x[-1])
    return model


@pytest.mark.parametrize("page", ["python.md", "python-tutorial.md"])
def test_the_docs_are_true(page):
    text = (DOCS / page).read_text().replace("```\n", "\n")
    test = doctest.DocTestParser().get_doctest(text, {}, page, page, 0)
    flags = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE
    failed, attempted = doctest.DocTestRunner(optionflags=flags).run(test)
    assert attempted > 0 and failed == 0


@pytest.mark.parametrize("threads", [1, 3])
def test_the_iterator_gives_every_solution_across_batches(threads):
    model, q = queens(12)
    assert len({tuple(s[q]) for s in bezzel.solutions(model, threads=threads)}) == 14200


def test_an_unfinished_list_is_not_taken_for_the_whole():
    with pytest.raises(TimeoutError):
        list(bezzel.solutions(queens(30)[0], time_limit=0))
    with pytest.raises(TimeoutError):
        bezzel.count_queens(25, time_limit=0)


def test_a_model_may_change_while_it_is_listed():
    model, q = queens(8)
    found = bezzel.solutions(model)
    model.add(q[0] == 0)
    assert (len(list(found)), bezzel.count_solutions(model).count) == (92, 4)


def test_ctrl_c_keeps_the_best_solution():
    signal.signal(signal.SIGINT, signal.default_int_handler)  # a job in the background ignores it
    once = threading.Lock()

    def interrupt(progress):
        if progress.improved is not None and once.acquire(blocking=False):
            _thread.interrupt_main()

    result = bezzel.solve(golomb(16), on_progress=interrupt)
    assert result.interrupted and result.status == "solved" and result.objective >= result.bound


@pytest.mark.parametrize("most, threads", [(5, 1), (10**6, 1), (10**6, 3)])
def test_an_exception_in_a_lambda_comes_back_with_its_traceback(most, threads):
    def fragile(value):
        return 1 / (value - value) > 0

    model = bezzel.Model()
    x = model.int_var(0, most)
    with pytest.raises(ZeroDivisionError) as caught:
        model.add(bezzel.rule(fragile, x))
        bezzel.solve(model, threads=threads)
    assert traceback.extract_tb(caught.tb)[-1].name == "fragile"


MISTAKES = {
    "1 if x == y else 0": "has no value until",
    "1 <= x <= 5": "has no value until",
    "(x > 1) and (y > 1)": "has no value until",
    "not b": "has no value until",
    "max(x, y)": "bezzel.max",
    "x == 1 | y == 2": "brackets",
    "x == None": "expected a number",
    "x == 'red' and x": "expected a number",
    "m.add(x + y)": "expected a constraint",
    "m.add(bezzel.Model().bool_var())": "another model",
    "m.int_var(0, 2**70)": "too large",
    "m.int_var(0, 2.5)": "whole number",
    "m.int_var(5)": "list of values",
    "m.int_vars(-1, 0, 1)": "cannot make",
    "m.hint(x, 'red')": "whole number",
    "1 / 3 * x": "decimal places",
    "float('nan') * x": "nan",
    "x / y": "//",
    "colour + 1": "strings",
    "colour == 0": "a string",
    "colour == x": "a string",
    "colour == 'rde'": "'rde'",
    "bezzel.all_different([x + y, x])": "model.define",
    "bezzel.all_different(x)": "a list",
    "bezzel.rule(lambda v: None, x)": "returned None",
    "bezzel.rule(x, y)": "a function",
    "bezzel.solve(m, timelimit=1)": "no option",
    "bezzel.solve(m, solver='quick')": "no solver",
    "bezzel.solve(m, order='best')": "mrv",
    "bezzel.solve(m, order_values=lambda view, x, values: [])": "same values",
    "bezzel.solve(m, choose_variable=lambda view, candidates: 3)": "candidate",
    "bool(bezzel.solve(m))": "its solution",
    "bezzel.solve(m).solution[m.bool_var()]": "no value",
}


@pytest.mark.parametrize("code, words", MISTAKES.items())
def test_mistakes_are_told_in_plain_words(code, words):
    m = bezzel.Model()
    x, y = m.int_vars(2, 0, 5)
    names = {"m": m, "x": x, "y": y, "b": m.bool_var(), "colour": m.enum_var(["red", "blue"])}
    with pytest.raises((TypeError, ValueError), match=words):
        eval(code, {"bezzel": bezzel, **names})


def test_a_view_that_outlives_its_hook_is_refused():
    model, q = queens(4)
    views = []
    bezzel.solve(model, choose_variable=lambda view, left: views.append(view) or left[-1])
    with pytest.raises(bezzel.Error, match="lasts only"):
        views[0].remaining(q[0])


ROUGH_USES = [
    "kept = bezzel.solutions(m); next(kept)",
    "kept = bezzel.solutions(m)",
    "threading.Thread(target=bezzel.count_solutions, args=[m], daemon=True).start(); sleep(.1)",
    "c = x > 0\nfor i in range(200_000): c = (c | (y > i)) & (x < i)\nm.add(c); bezzel.solve(m)",
    "e = x\nfor i in range(200_000): e = abs(e - 1)",
    "c = x > 0\nfor i in range(200_000): c = c | (y > i)\ndel c",
    "nest = []; nest.append(nest); bezzel.solve(m).solution[nest]",
    "del m; gc.collect(); repr(x), repr(x < y); bezzel.rule(print, x)",
    "bezzel.Model.__new__(bezzel.Model).bool_var()",
]


@pytest.mark.parametrize("code", ROUGH_USES)
def test_rough_use_ends_in_an_exception_at_worst(code):
    start = """
import gc, threading, bezzel
from time import sleep
m = bezzel.Model()
x, y, *rest = m.int_vars(5, 0, 1000)
m.add(bezzel.rule(lambda *values: sum(values) >= 0, x, y, *rest))
"""
    run = subprocess.run([sys.executable, "-c", start + code], capture_output=True, timeout=120)
    assert run.returncode in (0, 1), run.stderr
