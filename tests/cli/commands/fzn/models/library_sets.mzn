% solutions: 16
var set of 1..4: a; var set of 2..5: b; var 1..5: x;
constraint card(a) = 2 /\ a intersect b = {3} /\ x in a union b /\ not (x in b);
solve :: set_search([a, b], input_order, indomain_min, complete) satisfy;
