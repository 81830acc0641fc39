include "bezzel.mzn";

predicate fzn_value_precede_chain_int(array[int] of int: order, array[int] of var int: xs) =
  bezzel_value_precedence(xs, order);
