include "bezzel.mzn";

predicate fzn_disjunctive_strict(array[int] of var int: start, array[int] of var int: duration) =
  bezzel_no_overlap_strict(start, duration, bezzel_all_present(start));
