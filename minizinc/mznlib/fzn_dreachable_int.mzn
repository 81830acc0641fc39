include "bezzel.mzn";

predicate fzn_dreachable(int: N, int: E, array[int] of int: from, array[int] of int: to,
                         var int: root, array[int] of var bool: ns, array[int] of var bool: es) =
  bezzel_reachable(from, to, 1, ns, es, root);
