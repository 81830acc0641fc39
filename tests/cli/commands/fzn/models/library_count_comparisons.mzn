% solutions: 165
include "count.mzn"; include "nvalue.mzn";
array[2..6] of var {0, 1, 3, 7}: x; var 0..3: v; var 1..3: c; var 2..3: n;
constraint count(x, 0) >= 1 /\ count(x, 1) <= 2 /\ count(x, 7) != 1;
constraint count(x, 3) < c /\ count(x, v) > c /\ nvalue(n, x);
solve satisfy;
