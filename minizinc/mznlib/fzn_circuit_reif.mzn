include "bezzel.mzn";

predicate fzn_circuit_reif(array[int] of var int: xs, var bool: b) =
  bezzel_circuit_reif(xs, bezzel_first(index_set(xs)), b);
