include "bezzel.mzn";

predicate fzn_alldifferent_except(array[int] of var int: xs, set of int: except) =
  if card(except) = 1 then
    bezzel_all_different_except(xs, min(except))
  else
    forall(i, j in index_set(xs) where i < j)(xs[i] in except \/ xs[i] != xs[j])
  endif;
