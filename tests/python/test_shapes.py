"""Graphs, rectangles, priced automata and value precedence, against numbers that are known."""

import itertools

import pytest

import bezzel


@pytest.mark.parametrize(
    "shape, directed, special, expected",
    [
        (bezzel.connected, False, (), 38),
        (bezzel.forest, False, (), 38),
        (bezzel.tree, False, (), 16),
        (bezzel.simple_path, False, (0, 2), 2),
        (bezzel.reachable, True, (1,), 2432),
        (bezzel.acyclic, True, (), 543),
        (bezzel.directed_tree, True, (1,), 16),
        (bezzel.directed_path, True, (3, 1), 2),
    ],
)
def test_the_shapes_that_span_four_nodes(shape, directed, special, expected):
    model = bezzel.Model()
    pairs = (itertools.permutations if directed else itertools.combinations)(range(4), 2)
    model.add(shape([True] * 4, [(a, b, model.bool_var()) for a, b in pairs], *special))
    assert len(list(bezzel.solutions(model))) == expected


def test_an_edge_needs_its_boolean():
    with pytest.raises(TypeError, match="from, to, chosen"):
        bezzel.connected([True, True], [(0, 1)])


def test_the_lowest_strip_for_some_rectangles():
    model = bezzel.Model()
    sizes = [(3, 2), (2, 3), (3, 2), (2, 3), (1, 1)]
    across = [bezzel.Task(model.int_var(0, 5 - width), width) for width, _ in sizes]
    up = [bezzel.Task(model.int_var(0, 20), height) for _, height in sizes]
    model.add(bezzel.no_overlap_2d(across, up))
    model.minimize(bezzel.max(side.end for side in up))
    best = bezzel.solve(model)
    assert (best.status, best.objective) == ("optimal", 5)


def test_a_price_on_changes_and_an_order_of_first_use():
    model = bezzel.Model()
    word, changes = model.int_vars(5, 0, 2), model.int_var(0, 9)
    moves = [(last, symbol, symbol) for last in range(3) for symbol in range(3)]
    costs = [int(last != symbol) for last, symbol, _ in moves]
    model.add(bezzel.cost_regular(word, moves, [1], costs, changes))
    model.add(bezzel.value_precedence(word, [0, 2, 1]))
    model.minimize(changes)
    best = bezzel.solve(model)
    assert (best.status, best.objective) == ("optimal", 2)
