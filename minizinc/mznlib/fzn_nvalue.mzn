include "bezzel.mzn";

% The counts over one array share their work.
predicate fzn_nvalue(var int: n, array[int] of var int: x) =
  if length(x) = 0 then n = 0
  else n = sum(value in dom_array(x))(bezzel_occurrences(x, value) > 0) endif;
