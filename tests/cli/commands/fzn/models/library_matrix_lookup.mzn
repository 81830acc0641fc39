% solutions: 24
array[0..2, 2..3] of int: cost = array2d(0..2, 2..3, [4, 1, 2, 2, 7, 0]);
array[0..1, 1..2] of var 0..1: cell; var -1..3: i; var 1..3: j;
constraint cost[i, j] >= 2 /\ cell[i, j - 1] = 1;
solve satisfy;
