include "bezzel.mzn";

predicate fzn_disjunctive_strict_opt(array[int] of var opt int: start,
                                     array[int] of var int: duration) =
  forall(d in duration)(d >= 0) /\
  bezzel_no_overlap_strict([deopt(s) | s in start], duration, [occurs(s) | s in start]);
