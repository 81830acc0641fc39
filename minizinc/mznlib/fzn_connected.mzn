include "bezzel.mzn";

predicate fzn_connected(array[int] of int: from, array[int] of int: to, array[int] of var bool: ns,
                        array[int] of var bool: es) =
  bezzel_connected(from, to, bezzel_first(index_set(ns)), ns, es);
