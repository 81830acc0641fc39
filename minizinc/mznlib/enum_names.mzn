% FlatZinc keeps no enum's names. These annotations hand them on, for traces and pages:
%
%   array[State] of var Colour: colour :: index_names(State) :: value_names(Colour);

% The names of the values 1, 2, ...
annotation bezzel_value_names(array[int] of string: names);
% What stands between the brackets, for each element of the array.
annotation bezzel_index_names(array[int] of string: names);

function ann: value_names(set of $$E: values) =
  assert(values = 1..card(values), "value_names takes a whole enum",
         bezzel_value_names([show(v) | v in values]));

function ann: index_names(set of $$I: indices) = bezzel_index_names([show(i) | i in indices]);

function ann: index_names(set of $$I: rows, set of $$J: columns) =
  bezzel_index_names([show(i) ++ "," ++ show(j) | i in rows, j in columns]);
