% optimum: 26.08
% Two of the dearest item and six of the cheapest fit the budget; the rush charge is not worth it.
array[1..3] of float: price = [1.1, 0.07, 12.99];
array[1..3] of var 0..6: n; var bool: rush; var 1..3: gift;
var float: total = sum(i in 1..3)(price[i] * n[i]) + price[gift];
constraint total * 1.19 <= 31.5 /\ gift = 2 /\ n[1] = 0;
constraint n[3] >= 2 -> 0.5 * n[2] > 1.3;
solve maximize total - (if rush then 2.5 else 0.065 * n[2] endif);
