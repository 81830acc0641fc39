% Colour the map of Australia so that no two neighbours look alike.
include "enum_names.mzn";

enum Region = {WA, NT, SA, Q, NSW, V, T};
enum Colour = {red, green, blue};
array[Region] of var Colour: colour :: index_names(Region) :: value_names(Colour);

array[1..9, 1..2] of Region: borders =
  [| WA, NT | WA, SA | NT, SA | NT, Q | SA, Q | SA, NSW | SA, V | Q, NSW | NSW, V |];
constraint forall(i in 1..9)(colour[borders[i, 1]] != colour[borders[i, 2]]);

solve satisfy;
