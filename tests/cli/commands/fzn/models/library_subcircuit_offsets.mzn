% solutions: 16
include "subcircuit.mzn";
array[-2..1] of var -3..2: next;
constraint subcircuit(next) /\ next[-1] != 0;
solve satisfy;
