include "bezzel.mzn";

predicate fzn_maximum_arg_int(array[int] of var int: xs, var int: idx) =
  bezzel_arg_max(xs, idx, bezzel_first(index_set(xs)));
