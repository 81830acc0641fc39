include "bezzel.mzn";

predicate fzn_if_then_else_int(array[int] of var bool: c, array[int] of int: x, var int: y) =
  y = if length(x) = 2 then x[2] + (x[1] - x[2]) * c[1] else bezzel_first_case(c, x, 1) endif;
