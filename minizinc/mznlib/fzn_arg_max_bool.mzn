include "bezzel.mzn";

predicate fzn_maximum_arg_bool(array[int] of var bool: xs, var int: idx) =
  bezzel_arg_max(xs, idx, bezzel_first(index_set(xs)));

predicate fzn_maximum_arg_bool_reif(array[int] of var bool: xs, var int: idx, var bool: b) =
  let { var index_set(xs): found } in fzn_maximum_arg_bool(xs, found) /\ b = (idx = found);
