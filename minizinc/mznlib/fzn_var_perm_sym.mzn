include "lex_lesseq.mzn";

% The standard decomposition takes quadratic time to invert each permutation.
predicate fzn_var_perm_sym(array[int] of var int: xs, array[int, int] of int: permutations) =
  let { array[int] of var int: x = array1d(xs) } in
  forall(from in index_set_1of2(permutations))(
    let { array[int] of int: place = arg_sort(array1d(row(permutations, from))) } in
    forall(to in index_set_1of2(permutations) where to != from)(
      let { array[int] of int: image = array1d(row(permutations, to)) } in
      lex_lesseq(x, [x[image[i]] | i in place])));
