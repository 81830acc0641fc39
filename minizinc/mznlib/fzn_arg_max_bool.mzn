include "bezzel.mzn";

predicate fzn_maximum_arg_bool(array[int] of var bool: xs, var int: idx) =
  bezzel_arg_max(xs, idx, bezzel_first(index_set(xs)));
