include "bezzel.mzn";

predicate fzn_count_eq(array[int] of var int: xs, var int: value, var int: n) =
  bezzel_count(xs, value, n);
