% solutions: 276
include "alldifferent_except.mzn"; include "alldifferent_except_0.mzn"; include "count.mzn";
include "global_cardinality.mzn"; include "global_cardinality_closed.mzn";
array[1..5] of var 0..4: x; array[1..4] of var 0..2: n; var 0..3: v;
constraint alldifferent_except_0(x[1..3]) /\ alldifferent_except(x[3..5], {1, 2});
constraint global_cardinality_closed(x, [0, 1, 2, 4], n);
constraint global_cardinality(x, [1, 4], [1, 0], [2, 1]) /\ count(x, v) = 2;
solve satisfy;
