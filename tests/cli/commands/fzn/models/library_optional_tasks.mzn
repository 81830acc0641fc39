% solutions: 72
include "cumulative_opt.mzn"; include "disjunctive_opt.mzn";
array[1..3] of var opt 0..2: s; var 1..2: r;
constraint disjunctive([s[1], s[2]], [2, 1]) /\ cumulative(s, [1, 2, 2], [r, 1, 2], 3);
solve satisfy;
