include "bezzel.mzn";

predicate fzn_value_precede_int(int: before, int: after, array[int] of var int: xs) =
  bezzel_value_precedence(xs, [before, after]);
