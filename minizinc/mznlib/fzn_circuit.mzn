include "bezzel.mzn";

predicate fzn_circuit(array[int] of var int: xs) =
  bezzel_circuit(xs, bezzel_first(index_set(xs)));
