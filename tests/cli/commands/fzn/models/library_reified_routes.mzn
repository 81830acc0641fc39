% solutions: 4
% Three nodes have six subcircuits, of which two are circuits.
include "circuit.mzn"; include "subcircuit.mzn";
array[0..2] of var 0..2: next;
constraint circuit(next) xor subcircuit(next);
solve satisfy;
