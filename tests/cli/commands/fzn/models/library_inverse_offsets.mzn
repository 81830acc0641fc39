% solutions: 9
include "inverse.mzn";
array[-1..2] of var 2..9: f; array[3..6] of var -3..3: g;
constraint inverse(f, g) /\ f[0] < f[2] /\ g[3] != 1;
solve satisfy;
