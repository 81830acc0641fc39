include "bezzel.mzn";

predicate fzn_disjunctive(array[int] of var int: start, array[int] of var int: duration) =
  bezzel_no_overlap(start, duration, bezzel_all_present(start));
