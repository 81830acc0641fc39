include "bezzel.mzn";

predicate fzn_seq_precede_chain_int(array[int] of var int: xs) =
  let {
    int: n = length(xs);
    int: last = if n > 0 /\ forall(x in xs)(has_bounds(x)) then min(n, ub_array(xs)) else n endif;
  } in
  if n * last <= 100000 then
    forall(x in xs)(x <= max(last, 0)) /\ bezzel_value_precedence(xs, [v | v in 1..last])
  else
    % Two clauses for each variable and value would be too many, so follow the highest value so far.
    let { array[0..n] of var 0..n: highest; array[int] of var int: x = array1d(xs) } in
    highest[0] = 0 /\
    forall(i in 1..n)(highest[i] = max(highest[i - 1], x[i]) /\ highest[i] <= highest[i - 1] + 1)
  endif;
