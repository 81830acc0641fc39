% As a look-up, from which Bezzel can tell how many decimal places the result has.
include "arg_max.mzn";

predicate fzn_if_then_else_float(array[int] of var bool: c, array[int] of float: x, var float: y) =
  y = x[arg_max(c)];
