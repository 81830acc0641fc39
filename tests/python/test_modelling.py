"""Python's operators and values mean in a model what they mean in Python."""

import itertools
import random
import re
from decimal import Decimal
from fractions import Fraction
from pathlib import Path

import numpy as np
import pytest

import bezzel


def listed(model, variables, **options):
    return sorted(tuple(s[variables]) for s in bezzel.solutions(model, **options))


def random_expression(draw, depth):
    if depth == 0:
        return draw.choice(["x", "y", "z", f"({draw.randint(-3, 3)})"])
    a, b = random_expression(draw, depth - 1), random_expression(draw, draw.randrange(depth))
    return draw.choice(
        [f"({a} + {b})", f"({a} - {b})", f"({a} * {b})", f"abs({a})", f"(-{a})", f"({a} < {b})"]
        + [f"({a} // {b})", f"({a} % {b})", f"max({a}, {b})", f"min([{a}, {b}])", f"({a} ** 2)"]
    )


@pytest.mark.parametrize("seed", range(150))
def test_expressions_agree_with_python(seed):
    draw = random.Random(seed)
    relation = draw.choice(["<", "<=", "==", "!=", ">=", ">"])
    factor = draw.choice(["1", "Fraction(2, 3)", "Decimal('0.25')"])
    text = f"{factor} * (x + {random_expression(draw, 2)}) {relation} {random_expression(draw, 1)}"
    names = {"Fraction": Fraction, "Decimal": Decimal}
    domain = range(draw.choice([-2, 1]), 4)
    model = bezzel.Model()
    variables = model.int_vars(3, domain)
    symbolic = {**names, "max": bezzel.max, "min": bezzel.min, **dict(zip("xyz", variables))}
    try:
        model.add(eval(text, symbolic))
    except ZeroDivisionError:
        pytest.skip("the constants divide by zero")
    found = set(listed(model, variables))
    for values in itertools.product(domain, repeat=3):
        try:
            holds = eval(text, {**names, **dict(zip("xyz", values))})
        except ZeroDivisionError:
            continue
        assert (values in found) == holds, (text, values)


def is_one_circuit(successors):
    node, seen = 0, set()
    while node not in seen:
        seen.add(node)
        node = successors[node]
    return len(seen) == len(successors) and node == 0


GLOBALS = [
    (bezzel.all_different, lambda v: len(set(v)) == 4),
    (
        lambda v: bezzel.all_different([x + i for i, x in enumerate(v)], "domain"),
        lambda v: len({x + i for i, x in enumerate(v)}) == 4,
    ),
    (lambda v: bezzel.all_different_except(v, 0), lambda v: all(v.count(x) < 2 for x in v if x)),
    (bezzel.circuit, is_one_circuit),
    (lambda v: bezzel.count(v, 2) == v[0], lambda v: v.count(2) == v[0]),
    (
        lambda v: bezzel.element([5, v[1], 1], v[0]) == v[2],
        lambda v: v[0] < 3 and [5, v[1], 1][v[0]] == v[2],
    ),
    (lambda v: bezzel.lex_less(v[:2], v[2:]), lambda v: v[:2] < v[2:]),
    (lambda v: bezzel.lex_less_equal(v[:2], v[2:]), lambda v: v[:2] <= v[2:]),
    (
        lambda v: bezzel.table(v[:2], np.array([[0, 1], [3, 2]])),
        lambda v: v[:2] in [(0, 1), (3, 2)],
    ),
    (lambda v: bezzel.forbidden_table(v[:2], [(0, 1)]), lambda v: v[:2] != (0, 1)),
    (lambda v: bezzel.is_in(v[0], {1, 3}), lambda v: v[0] in (1, 3)),
    (lambda v: bezzel.is_arg_max(v[0], v[1:]), lambda v: v[0] == v[1:].index(max(v[1:]))),
    (
        lambda v: bezzel.global_cardinality(v, [0, 1], [1, 2]),
        lambda v: (v.count(0), v.count(1)) == (1, 2),
    ),
    (lambda v: bezzel.cardinality_within(v, [0], [(1, 2)]), lambda v: 1 <= v.count(0) <= 2),
    (lambda v: bezzel.odd_parity(x > 1 for x in v), lambda v: sum(x > 1 for x in v) % 2 == 1),
    (
        lambda v: bezzel.implies(v[0] > 1, ~(v[1] == v[2]) & (v[3] < 2)),
        lambda v: v[0] <= 1 or (v[1] != v[2] and v[3] < 2),
    ),
    (
        lambda v: (v[0] > 1) ^ (v[1] > 2) | (v[2] == 0),
        lambda v: (v[0] > 1) ^ (v[1] > 2) | (v[2] == 0),
    ),
    (
        lambda v: bezzel.regular(v, [(0, 1, 0), (0, 2, 1), (1, 3, 1)], [1]),
        lambda v: re.fullmatch("1*23*", "".join(map(str, v))),
    ),
    (
        lambda v: bezzel.bin_packing_within(v, [1, 2, 3, 4], [4] * 4),
        lambda v: all(sum(i + 1 for i in range(4) if v[i] == b) <= 4 for b in v),
    ),
    (
        lambda v: bezzel.no_overlap([bezzel.Task(v[0], 2), bezzel.Task(v[1], 1)]),
        lambda v: v[0] + 2 <= v[1] or v[1] < v[0],
    ),
    (
        lambda v: bezzel.cumulative([bezzel.Task(x, 1) for x in v], [1] * 4, 2, [(0, 1, 1)]),
        lambda v: v.count(0) <= 1 and all(v.count(x) <= 2 for x in v),
    ),
    (
        lambda v: bezzel.start_to_start(bezzel.Task(v[0], 2), bezzel.Task(v[1], 1), 1, 2),
        lambda v: 1 <= v[1] - v[0] <= 2,
    ),
    (
        lambda v: bezzel.fits_between_breaks(
            bezzel.Task(v[0], 2), bezzel.WorkCalendar.with_breaks([(2, 3)])
        ),
        lambda v: v[0] in (0, 3),
    ),
]


@pytest.mark.parametrize("make, holds", GLOBALS)
def test_constraints_agree_with_brute_force(make, holds):
    model = bezzel.Model()
    variables = model.int_vars(4, 0, 3)
    model.add(make(variables))
    assert listed(model, variables) == [
        v for v in itertools.product(range(4), repeat=4) if holds(v)
    ]


def test_strings_compare_by_their_text_across_different_lists():
    model = bezzel.Model()
    a = model.int_var(["red", "green"], "a")
    b = model.enum_var(["blue", "green", "red"], "b")
    model.add(a == b)
    model.add(b != "red")
    model.add(bezzel.rule(lambda colour: colour.endswith("n"), a))
    model.add(bezzel.table([a, b], [("green", "green"), ("red", "red")]))
    assert [s.as_dict() for s in bezzel.solutions(model)] == [{"a": "green", "b": "green"}]


def test_decimals_are_exact_in_constraints_objectives_and_weights():
    model = bezzel.Model()
    x, y = model.int_vars(2, 0, 9)
    small = model.prefer(x <= 0, 0.125)
    model.add(0.1 * x + 0.2 * y == 0.3)
    model.minimize(1.05 * x + np.float64(2.5) * y)
    best = bezzel.solve(model)
    assert (best.status, best.objective, best.bound) == ("optimal", 3.275, 3.275)
    assert best.solution[[x, y, small, x / 2, x > y]] == [3, 0, False, 1.5, True]


def test_numpy_numbers_and_arrays():
    model = bezzel.Model()
    x = np.array(model.int_vars(np.int32(4), np.int64(0), 3)).reshape(2, 2)
    model.add(np.int64(2) <= x[0, 0])
    model.add(bezzel.all_different(x.flat))
    model.maximize((np.array([[1, 2], [3, 4]]) * x).sum())
    assert bezzel.solve(model).solution[x] == [[2, 0], [1, 3]]


@pytest.mark.parametrize("most", [3, 10**6])
def test_lambdas_made_in_a_loop_keep_their_own_values(most):
    model = bezzel.Model()
    variables = model.int_vars(3, 0, most)
    for i, x in enumerate(variables):
        model.add(x <= 3)
        model.add(bezzel.rule(lambda value: value == i, x))
    assert listed(model, variables) == [(0, 1, 2)]


def test_a_workshop_with_modes_set_ups_and_a_calendar():
    model = bezzel.Model()
    shifts = bezzel.WorkCalendar.with_shifts([(0, 4), (6, 30)])
    modes = [bezzel.TaskMode(3, {0: 1}, shifts, pauses=True), bezzel.TaskMode(20, {1: 1})]
    tasks = [bezzel.multi_mode_task(model, (0, 30), modes, family) for family in (0, 1)]
    saw = bezzel.users_of(tasks, 0)
    model.add(
        bezzel.no_overlap_with_setups(saw.tasks, bezzel.SetupTimes([[0, 5], [4, 0]]), saw.families)
    )
    model.minimize(bezzel.max(task.end for task in tasks))
    best = bezzel.solve(model)
    assert (best.status, best.objective) == ("optimal", 10)
    last = bezzel.planned_in(best.solution, tasks[0])
    assert (last.start, last.mode) == (7, 0)
    page = bezzel.gantt(best.solution, {"<saw>": dict(zip("ab", saw.tasks))})
    assert "&lt;saw&gt;" in page.html and "<saw>" not in page.html


def test_the_stubs_name_what_the_module_has():
    stubs = Path(bezzel.__file__).with_name("_core.pyi").read_text()
    declared = set(re.findall(r"^(?:class|def) (\w+)", stubs, re.MULTILINE))
    assert declared == {name for name in dir(bezzel._core) if not name.startswith("_")}
