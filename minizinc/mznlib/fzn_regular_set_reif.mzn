include "bezzel.mzn";

% A larger automaton reads any word, and then one more letter that must say whether the given one
% accepts it. Letters outside S are all read as `stray`.
predicate fzn_regular_set_reif(array[int] of var int: xs, int: Q, set of int: S,
                               array[int, int] of int: d, int: q0, set of int: F, var bool: b) =
  let {
    int: stray = max(S) + 1;
    int: no = stray + 1;
    int: yes = no + 1;
    int: rejected = Q + 1;
    int: finished = Q + 2;
  } in bezzel_regular(
    [if x in S then x else stray endif | x in xs] ++ [no + b],
    min(S)..yes,
    [if state = finished then 0
     elseif letter >= no then finished * ((letter = yes) = (state in F))
     elseif state = rejected \/ letter = stray then rejected
     elseif d[state, letter] = 0 then rejected
     else d[state, letter] endif
     | state in 1..finished, letter in min(S)..yes],
    q0, {finished});

% The name under which MiniZinc 2.6 looks for it.
predicate fzn_regular_reif(array[int] of var int: xs, int: Q, set of int: S,
                           array[int, int] of int: d, int: q0, set of int: F, var bool: b) =
  fzn_regular_set_reif(xs, Q, S, d, q0, F, b);
