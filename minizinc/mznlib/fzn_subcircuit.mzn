include "bezzel.mzn";

predicate fzn_subcircuit(array[int] of var int: xs) =
  bezzel_subcircuit(xs, bezzel_first(index_set(xs)));
