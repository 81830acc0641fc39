include "bezzel.mzn";

predicate fzn_minimum_arg_bool(array[int] of var bool: xs, var int: idx) =
  bezzel_arg_min(xs, idx, bezzel_first(index_set(xs)));
