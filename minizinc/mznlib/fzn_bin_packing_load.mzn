include "bezzel.mzn";

predicate fzn_bin_packing_load(array[int] of var int: load, array[int] of var int: bin,
                               array[int] of int: weight) =
  bezzel_bin_packing(bin, bezzel_first(index_set(load)), weight, load);
