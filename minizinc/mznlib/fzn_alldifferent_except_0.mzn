include "bezzel.mzn";

predicate fzn_alldifferent_except_0(array[int] of var int: xs) =
  bezzel_all_different_except(xs, 0);
