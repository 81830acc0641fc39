include "bezzel.mzn";

% As in the standard decomposition, the node that an edge leaves need not be chosen.
predicate fzn_dag(array[int] of int: from, array[int] of int: to, array[int] of var bool: ns,
                  array[int] of var bool: es) =
  forall(e in index_set(es))(es[e] -> ns[to[e]]) /\
  bezzel_acyclic(from, to, bezzel_first(index_set(ns)), [true | n in ns], es);
