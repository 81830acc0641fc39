include "bezzel.mzn";
include "fzn_cumulatives_decomp.mzn";

predicate fzn_cumulatives(array[int] of var int: start, array[int] of var int: duration,
                          array[int] of var int: resource, array[int] of var int: machine,
                          array[int] of var int: bound, bool: is_upper_bound, int: min_machine) =
  if is_upper_bound /\ forall(x in resource ++ bound)(has_bounds(x) /\ lb(x) >= 0) then
    forall(m in index_set(bound))(
      bezzel_cumulative(start, duration, [own = m | own in machine], resource, bound[m]))
  else
    fzn_cumulatives_decomp(start, duration, resource, machine, bound, is_upper_bound)
  endif;

predicate fzn_cumulatives_reif(array[int] of var int: start, array[int] of var int: duration,
                               array[int] of var int: resource, array[int] of var int: machine,
                               array[int] of var int: bound, bool: is_upper_bound, int: min_machine,
                               var bool: b) =
  b = fzn_cumulatives_decomp(start, duration, resource, machine, bound, is_upper_bound);
