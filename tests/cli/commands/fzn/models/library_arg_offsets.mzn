% solutions: 29
include "arg_max.mzn"; include "arg_min.mzn";
array[4..6] of var 0..2: x; array[0..2] of var bool: b;
constraint arg_min(x) = 5 /\ arg_max(x) = arg_max(b) + 4 /\ arg_min(b) != 2;
solve satisfy;
