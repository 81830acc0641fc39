"""Uses of each global that the solver library makes native.

A case is the file to include and a constraint. Its variables come from VARIABLES, whose
domains reach past what the constraints allow and whose arrays start at odd indices.
"""

from typing import NamedTuple


class Variable(NamedTuple):
    type: str
    values: str  # as a list of integers
    assignments: int


VARIABLES = {
    "x": Variable("array[0..2] of var -1..3", "x", 5**3),
    "y": Variable("array[2..4] of var 0..2", "y", 3**3),
    "s": Variable("array[1..2] of var 0..2", "s", 3**2),
    "d": Variable("array[1..2] of var -1..2", "d", 4**2),
    "r": Variable("array[1..2] of var 0..2", "r", 3**2),
    "o": Variable("array[1..2] of var opt 0..2", "[each default -9 | each in o]", 4**2),
    "p": Variable("array[0..2] of var bool", "p", 2**3),
    "q": Variable("array[1..2] of var bool", "q", 2**2),
    "e": Variable("array[1..4] of var bool", "e", 2**4),
    "u": Variable("array[1..3] of var bool", "u", 2**3),
    "n": Variable("var -1..3", "[n]", 5),
    "v": Variable("var 0..4", "[v]", 5),
}

# Nodes from 0 or from 1, with two edges between one pair.
FROM_0 = "[0, 1, 2, 1], [1, 2, 0, 0]"
FROM_1 = "3, 4, [1, 2, 3, 2], [2, 3, 1, 1]"
DIAGRAM = "3, [1, 2, 2], 4, [1, 1, 2, 3], [{-1, 1}, {2}, 0..5, {-1}]"
CHOICES = "[{1, 2}, {}, {2}, {1}]"

CASES = [
    ("all_different", "all_different(x)"),
    ("all_different", "all_different([n, v, n + 1, 2])"),
    ("all_different", "all_different(o ++ [n])"),
    ("alldifferent_except_0", "alldifferent_except_0(x)"),
    ("alldifferent_except", "alldifferent_except(x, {-1})"),
    ("alldifferent_except", "alldifferent_except(x, {0, 2})"),
    ("alldifferent_except", "alldifferent_except(x, {})"),
    ("arg_max", "maximum_arg(y, v)"),
    ("arg_max", "maximum_arg(p, n)"),
    ("arg_max", "n = arg_max(o)"),
    ("globals", "minimum_arg(y, v)"),
    ("globals", "minimum_arg(p, n)"),
    ("bin_packing", "bin_packing(3, x, array1d(0..2, [2, 0, 2]))"),
    ("bin_packing_capa", "bin_packing_capa(array1d(0..1, [3, 1]), d, [1, 2])"),
    ("bin_packing_load", "bin_packing_load(x, d, [1, 2])"),
    ("circuit", "circuit(x)"),
    ("circuit", "circuit([n])"),
    ("subcircuit", "subcircuit(x)"),
    ("count_eq", "count_eq(y, n, v)"),
    ("count_fn", "n = count(each in o)(each = 1)"),
    ("count_neq", "count_neq(y, v, n)"),
    ("count_geq", "count_geq(y, v, n)"),
    ("count_gt", "count_gt(y, v, n)"),
    ("count_leq", "count_leq(y, v, n)"),
    ("count_lt", "count_lt(y, v, n)"),
    ("nvalue", "nvalue(n, x)"),
    ("global_cardinality", "global_cardinality(y, [2, 0], d)"),
    ("global_cardinality", "global_cardinality(y, [1, 1], d)"),
    ("global_cardinality", "global_cardinality(o, [0, 1], d)"),
    ("global_cardinality", "global_cardinality(x, [0, 3], [-1, 1], [1, 9])"),
    ("global_cardinality", "global_cardinality(x, [1, 1], [0, 2], [2, 3])"),
    ("global_cardinality_closed", "global_cardinality_closed(x, [2, 0], d)"),
    ("cumulative", "cumulative(s ++ [1], r ++ [2], [1, v, 1], n)"),
    ("cumulative", "cumulative(s, [0, 0], r, n)"),
    ("cumulative_opt", "cumulative(o ++ [1], r ++ [1], [2, v, 1], n)"),
    ("cumulative_opt", "cumulative(o, [2, 1], r, n)"),
    ("disjunctive", "disjunctive(s ++ [1], d ++ [2])"),
    ("disjunctive_opt", "disjunctive(o ++ [1], d ++ [2])"),
    ("disjunctive_strict", "disjunctive_strict(s ++ [1], d ++ [2])"),
    ("disjunctive_strict_opt", "disjunctive_strict(o ++ [1], d ++ [2])"),
    ("inverse", "inverse(array1d(0..1, s), array1d(1..2, d))"),
    ("inverse", "inverse(s, y)"),
    ("lex_less", "lex_less(y, d)"),
    ("lex_less", "lex_less(q, p)"),
    ("lex_lesseq", "lex_lesseq(d, y)"),
    ("lex_lesseq", "lex_lesseq(p, q)"),
    ("maximum", "maximum(n, y)"),
    ("minimum", "minimum(v, x)"),
    ("regular", "regular(x, 2, 2, [|1, 2|0, 1|], 1, {1})"),
    ("regular", "regular(x, 2, 0..1, array2d(1..2, 0..1, [1, 2, 0, 1]), 2, {1, 2})"),
    ("table", "table(d ++ [n], [|1, 2, 3|-1, 0, 0|7, 1, 1|])"),
    ("table", "table([n, n, v], [|1, 2, 3|2, 2, 0|])"),
    ("table", "table(q, [|true, false|false, false|])"),
    ("all_equal", "all_equal(x)"),
    ("globals", "v = if q[1] then n elseif q[2] then 3 else 1 endif"),
    ("globals", "n = if v > 2 then 1 elseif q[2] then -1 else 2 endif"),
    ("globals", "v = 1 + if q[1] then 3 else -1 endif"),
    ("globals", "v = if q[1] then 4 div n else y[n] endif"),
    ("diffn", "diffn(s ++ [1], r ++ [1], [v, 1, 2], [2, 0, 1])"),
    ("diffn", "diffn(s, [0, 1], d, [2, 2])"),
    ("diffn_nonstrict", "diffn_nonstrict(s ++ [1], r ++ [1], [v, 1, 2], [2, 0, 1])"),
    ("diffn_nonstrict", "diffn_nonstrict(s, [0, 1], d, [2, 2])"),
    ("value_precede", "value_precede(2, 0, x)"),
    ("value_precede_chain", "value_precede_chain([3, -1, 1], x)"),
    ("seq_precede_chain", "seq_precede_chain(x)"),
    ("mdd", f"mdd(d, {DIAGRAM}, [2, 3, 0, 0])"),
    ("mdd_nondet", f"mdd_nondet(d, {DIAGRAM}, [2, 3, 0, 0])"),
    ("cost_mdd", f"cost_mdd(d, {DIAGRAM}, [1, 0, 2, 1], [2, 3, 0, 0], n)"),
    ("cost_regular", "cost_regular(y, 2, 2, [|1, 2|0, 1|], 1, {1}, [|1, -1|5, 1|], n)"),
    ("regular_nfa", f"regular_nfa(y, 2, 2, array2d(1..2, 1..2, {CHOICES}), 1, {{2}})"),
    ("regular_nfa", f"regular_nfa(y, 2, 0..1, array2d(1..2, 0..1, {CHOICES}), 1, {{1}})"),
    *((name, f"{name}({FROM_0}, p, e)") for name in ("connected", "dag")),
    ("connected", f"dconnected({FROM_0}, p, e)"),
    ("steiner", f"steiner({FROM_1}, [1, 2, 0, 3], u, e, v)"),
    *(
        (name, f"{directed}{name}({graph}, {ends}, {nodes}, e)")
        for name, ends in (("reachable", "n"), ("tree", "n"), ("path", "n, v"))
        for directed in ("", "d")
        for graph, nodes in ((FROM_0, "p"), (FROM_1, "u"))
    ),
]

# Those that MiniZinc 2.6 does not have.
NEWER_CASES = [
    (
        "cumulatives",
        "cumulatives(s ++ [1], [2, v, 1], [1, 2, 1], [2 + q[1], 3, 3], upper_bound: y)",
    ),
    ("var_perm_sym", "var_perm_sym(x, [|2, 3, 1|1, 3, 2|])"),
]
