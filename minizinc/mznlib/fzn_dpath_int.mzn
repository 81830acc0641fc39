include "bezzel.mzn";

predicate fzn_dpath(int: N, int: E, array[int] of int: from, array[int] of int: to,
                    var int: source, var int: sink, array[int] of var bool: ns,
                    array[int] of var bool: es) =
  bezzel_directed_path(from, to, 1, ns, es, source, sink);
