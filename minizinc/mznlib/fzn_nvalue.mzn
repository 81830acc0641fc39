include "bezzel.mzn";

% The counts over one array share their work.
predicate fzn_nvalue(var int: n, array[int] of var int: xs) =
  if length(xs) = 0 then n = 0
  else n = sum(value in dom_array(xs))(bezzel_occurrences(xs, value) > 0) endif;
