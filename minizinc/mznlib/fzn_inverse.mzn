include "bezzel.mzn";

predicate fzn_inverse(array[int] of var int: f, array[int] of var int: invf) =
  bezzel_inverse(f, bezzel_first(index_set(invf)), invf, bezzel_first(index_set(f)));
