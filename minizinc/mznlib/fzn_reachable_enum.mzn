include "bezzel.mzn";

predicate fzn_reachable(array[int] of int: from, array[int] of int: to, var int: root,
                        array[int] of var bool: ns, array[int] of var bool: es) =
  bezzel_connected(from, to, bezzel_first(index_set(ns)), ns, es) /\ ns[root];
