include "all_different.mzn";
int: n = 4;
array[1..n] of var 1..n: q;
constraint all_different(q);
constraint forall(i, j in 1..n where i < j)(abs(q[i] - q[j]) != j - i);
solve satisfy;
