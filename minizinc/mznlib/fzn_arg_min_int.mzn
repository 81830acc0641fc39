include "bezzel.mzn";

predicate fzn_minimum_arg_int(array[int] of var int: xs, var int: idx) =
  bezzel_arg_min(xs, idx, bezzel_first(index_set(xs)));
