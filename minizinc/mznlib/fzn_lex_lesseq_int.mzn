include "bezzel.mzn";

predicate fzn_lex_lesseq_int(array[int] of var int: xs, array[int] of var int: ys) =
  bezzel_lex_less_equal(xs, ys);
