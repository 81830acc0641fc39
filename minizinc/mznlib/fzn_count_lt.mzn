include "bezzel.mzn";

predicate fzn_count_lt(array[int] of var int: x, var int: y, var int: c) =
  c < bezzel_occurrences(x, y);
