% solutions: 20
include "lex_less.mzn"; include "lex_lesseq.mzn";
array[0..1] of var 0..1: x; array[2..4] of var 0..1: y; array[1..3] of var bool: b;
constraint lex_less(x, y) /\ lex_lesseq(y, x ++ [1]);
constraint lex_less(b, [true, false, x[0] = 1]) /\ lex_lesseq([b[3], b[2]], [b[2], b[1]]);
solve satisfy;
