include "bezzel.mzn";

predicate fzn_dtree(int: N, int: E, array[int] of int: from, array[int] of int: to, var int: root,
                    array[int] of var bool: ns, array[int] of var bool: es) =
  bezzel_directed_tree(from, to, 1, ns, es, root);
