% The predicates that `bezzel fzn` knows besides FlatZinc's own. Where values are indices, `first`
% is the first index of the array that they point into.

predicate bezzel_all_different(array[int] of var int: xs);
predicate bezzel_all_different_except(array[int] of var int: xs, int: shared);
predicate bezzel_arg_max(array[int] of var int: xs, var int: idx, int: first);
predicate bezzel_arg_min(array[int] of var int: xs, var int: idx, int: first);
predicate bezzel_bin_packing(array[int] of var int: bin, int: first, array[int] of int: size,
                             array[int] of var int: load);
predicate bezzel_bin_packing_within(array[int] of var int: bin, int: first,
                                    array[int] of int: size, array[int] of int: capacity);
predicate bezzel_cardinality(array[int] of var int: xs, array[int] of int: values,
                             array[int] of var int: counts);
predicate bezzel_cardinality_within(array[int] of var int: xs, array[int] of int: values,
                                    array[int] of int: least, array[int] of int: most);
predicate bezzel_circuit(array[int] of var int: next, int: first);
predicate bezzel_count(array[int] of var int: xs, var int: value, var int: total);
predicate bezzel_cumulative(array[int] of var int: start, array[int] of var int: duration,
                            array[int] of var bool: present, array[int] of var int: demand,
                            var int: capacity);
predicate bezzel_inverse(array[int] of var int: forward, int: first_of_backward,
                         array[int] of var int: backward, int: first_of_forward);
predicate bezzel_lex_less(array[int] of var int: xs, array[int] of var int: ys);
predicate bezzel_lex_less_equal(array[int] of var int: xs, array[int] of var int: ys);
predicate bezzel_no_overlap(array[int] of var int: start, array[int] of var int: duration,
                            array[int] of var bool: present);
predicate bezzel_no_overlap_strict(array[int] of var int: start, array[int] of var int: duration,
                                   array[int] of var bool: present);
predicate bezzel_regular(array[int] of var int: word, set of int: symbols,
                         array[int] of int: transitions, int: start, set of int: accepting);
predicate bezzel_subcircuit(array[int] of var int: next, int: first);
predicate bezzel_table(array[int] of var int: xs, array[int] of int: rows);
predicate bezzel_value_precedence(array[int] of var int: xs, array[int] of int: values);

% Rectangles.
predicate bezzel_no_overlap_2d(array[int] of var int: x, array[int] of var int: width,
                               array[int] of var bool: x_present, array[int] of var int: y,
                               array[int] of var int: height, array[int] of var bool: y_present);
predicate bezzel_no_overlap_2d_strict(array[int] of var int: x, array[int] of var int: width,
                                      array[int] of var bool: x_present, array[int] of var int: y,
                                      array[int] of var int: height,
                                      array[int] of var bool: y_present);

% Automata, edge by edge.
predicate bezzel_automaton(array[int] of var int: word, int: start, array[int] of int: from,
                           array[int] of set of int: symbols, array[int] of int: to,
                           array[int] of int: accepting);
predicate bezzel_cost_automaton(array[int] of var int: word, int: start, array[int] of int: from,
                                array[int] of set of int: symbols, array[int] of int: to,
                                array[int] of int: accepting, array[int] of int: cost,
                                var int: total);

% Graphs.
predicate bezzel_acyclic(array[int] of int: from, array[int] of int: to, int: first,
                         array[int] of var bool: nodes, array[int] of var bool: edges);
predicate bezzel_connected(array[int] of int: from, array[int] of int: to, int: first,
                           array[int] of var bool: nodes, array[int] of var bool: edges);
predicate bezzel_directed_path(array[int] of int: from, array[int] of int: to, int: first,
                               array[int] of var bool: nodes, array[int] of var bool: edges,
                               var int: source, var int: sink);
predicate bezzel_directed_tree(array[int] of int: from, array[int] of int: to, int: first,
                               array[int] of var bool: nodes, array[int] of var bool: edges,
                               var int: root);
predicate bezzel_reachable(array[int] of int: from, array[int] of int: to, int: first,
                           array[int] of var bool: nodes, array[int] of var bool: edges,
                           var int: root);
predicate bezzel_simple_path(array[int] of int: from, array[int] of int: to, int: first,
                             array[int] of var bool: nodes, array[int] of var bool: edges,
                             var int: source, var int: sink);
predicate bezzel_tree(array[int] of int: from, array[int] of int: to, int: first,
                      array[int] of var bool: nodes, array[int] of var bool: edges);

% Those for which MiniZinc has no reified decomposition, or a very large one.
predicate bezzel_circuit_reif(array[int] of var int: next, int: first, var bool: holds);
predicate bezzel_subcircuit_reif(array[int] of var int: next, int: first, var bool: holds);
predicate bezzel_table_reif(array[int] of var int: xs, array[int] of int: rows, var bool: holds);

function int: bezzel_first(set of int: indices) =
  if card(indices) = 0 then 1 else min(indices) endif;

function array[int] of bool: bezzel_all_present(array[int] of var int: start) =
  [true | i in index_set(start)];

function var int: bezzel_occurrences(array[int] of var int: xs, var int: value) :: promise_total =
  let { var 0..length(xs): total :: var_is_introduced; constraint bezzel_count(xs, value, total) }
  in total;

% MiniZinc's rectangles may also have sides of negative length, and no bounds.
test bezzel_are_rectangles(array[int] of var int: corners, array[int] of var int: sides) =
  forall(x in corners ++ sides)(has_bounds(x)) /\ forall(side in sides)(lb(side) >= 0);

predicate bezzel_nondeterministic(array[int] of var int: word, set of int: states,
                                  set of int: symbols, array[int, int] of set of int: next,
                                  int: start, set of int: accepting) =
  bezzel_automaton(word, start, [q | q in states, s in symbols, r in next[q, s]],
                   [{s} | q in states, s in symbols, r in next[q, s]],
                   [r | q in states, s in symbols, r in next[q, s]], [q | q in accepting]);

% The result of the first case from number `i` on that applies; the last always does. As a look-up
% it has bounds before the case is known, and heuristics can compute it.
function var int: bezzel_first_case(array[int] of var bool: applies, array[int] of var int: result,
                                    int: i) :: promise_total =
  if i = length(result) then result[i]
  else [bezzel_first_case(applies, result, i + 1), result[i]][1 + applies[i]] endif;
