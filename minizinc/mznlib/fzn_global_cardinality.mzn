include "bezzel.mzn";

predicate fzn_global_cardinality(array[int] of var int: xs, array[int] of int: cover,
                                 array[int] of var int: count) =
  bezzel_cardinality(xs, cover, count) /\
  % The standard decomposition says this too, which matters only if a value is listed twice.
  if card(array2set(cover)) < length(cover) then sum(count) <= length(xs) else true endif;
