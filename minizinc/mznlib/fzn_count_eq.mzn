include "bezzel.mzn";

predicate fzn_count_eq(array[int] of var int: xs, var int: value, var int: count) =
  bezzel_count(xs, value, count);
