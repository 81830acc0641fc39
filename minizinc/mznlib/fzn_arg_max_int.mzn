include "bezzel.mzn";

predicate fzn_maximum_arg_int(array[int] of var int: xs, var int: idx) =
  bezzel_arg_max(xs, idx, bezzel_first(index_set(xs)));

predicate fzn_maximum_arg_int_reif(array[int] of var int: xs, var int: idx, var bool: b) =
  let { var index_set(xs): found } in fzn_maximum_arg_int(xs, found) /\ b = (idx = found);
