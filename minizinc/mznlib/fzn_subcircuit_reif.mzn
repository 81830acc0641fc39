include "bezzel.mzn";

predicate fzn_subcircuit_reif(array[int] of var int: xs, var bool: b) =
  bezzel_subcircuit_reif(xs, bezzel_first(index_set(xs)), b);
