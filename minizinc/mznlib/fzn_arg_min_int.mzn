include "bezzel.mzn";

predicate fzn_minimum_arg_int(array[int] of var int: xs, var int: idx) =
  bezzel_arg_min(xs, idx, bezzel_first(index_set(xs)));

predicate fzn_minimum_arg_int_reif(array[int] of var int: xs, var int: idx, var bool: b) =
  let { var index_set(xs): found } in fzn_minimum_arg_int(xs, found) /\ b = (idx = found);
