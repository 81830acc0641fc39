% solutions: 8
include "regular.mzn"; include "table.mzn";
array[0..3] of var 0..3: x; array[1..2] of var bool: b;
constraint regular(x, 3, 2, [| 1, 2 | 3, 0 | 1, 2 |], 1, {1, 3});
constraint table(b, [| true, false | false, false |]);
constraint b[1] -> table([x[0], x[3]], [| 1, 1 | 2, 2 |]);
solve satisfy;
