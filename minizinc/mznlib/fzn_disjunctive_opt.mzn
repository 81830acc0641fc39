include "bezzel.mzn";

predicate fzn_disjunctive_opt(array[int] of var opt int: start, array[int] of var int: duration) =
  bezzel_no_overlap([deopt(s) | s in start], duration, [occurs(s) | s in start]);
