include "bezzel.mzn";

predicate fzn_bin_packing_capa(array[int] of int: capacity, array[int] of var int: bin,
                               array[int] of int: weight) =
  bezzel_bin_packing_within(bin, bezzel_first(index_set(capacity)), weight, capacity);
