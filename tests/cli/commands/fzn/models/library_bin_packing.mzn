% solutions: 4
include "bin_packing.mzn"; include "bin_packing_capa.mzn"; include "bin_packing_load.mzn";
array[1..4] of var 0..2: bin; array[0..2] of var 1..6: load;
constraint bin_packing_load(load, bin, [1, 2, 3, 0]);
constraint bin_packing_capa(array1d(0..2, [4, 3, 2]), bin, [2, 1, 3, 1]);
constraint bin_packing(3, bin, [1, 2, 1, 2]);
solve satisfy;
