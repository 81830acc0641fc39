include "bezzel.mzn";

predicate fzn_cost_regular(array[int] of var int: xs, int: Q, int: S, array[int, int] of int: d,
                           int: q0, set of int: F, array[int, int] of int: cost,
                           var int: total_cost) =
  % Nothing leaves state 0, and it does not accept.
  bezzel_cost_automaton(xs, q0, [q | q in 1..Q, s in 1..S], [{s} | q in 1..Q, s in 1..S],
                        array1d(d), [q | q in F], array1d(cost), total_cost);
