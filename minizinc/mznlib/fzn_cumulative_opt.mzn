include "bezzel.mzn";

predicate fzn_cumulative_opt(array[int] of var opt int: start, array[int] of var int: duration,
                             array[int] of var int: resource, var int: capacity) =
  bezzel_cumulative([deopt(s) | s in start], duration, [occurs(s) | s in start], resource,
                    capacity);
