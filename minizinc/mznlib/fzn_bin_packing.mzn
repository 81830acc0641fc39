include "bezzel.mzn";

predicate fzn_bin_packing(int: capacity, array[int] of var int: bin, array[int] of int: weight) =
  if length(bin) = 0 then true else
    bezzel_bin_packing_within(bin, lb_array(bin), weight,
                              [capacity | b in lb_array(bin)..ub_array(bin)])
  endif;
