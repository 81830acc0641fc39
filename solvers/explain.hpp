// Why is there no solution? The answer is a set of named constraints that clash, and that is
// minimal: without any one of them, the others can all hold.
//
// Give each name a switch, and assume that all are on. The learner's proof shows which switches it
// used, and the others go. Then try each that is left without it: if there is now a solution it is
// needed, and if not, that proof narrows the set again (Marques-Silva and Lynce, "On improving MUS
// extraction algorithms", 2011).

#pragma once

#include <string>
#include <vector>

#include <bezzel/csp/model.hpp>

namespace bezzel {

struct Explanation {
    /// `unsatisfiable` if `conflict` is proved, `solved` if the model has a solution after all, and
    /// `unknown` if the time ran out before either.
    Status status = Status::unknown;
    /// Names, in the order of the model. Constraints with one name count as one, and those with no
    /// name always hold; so this is empty if they and the domains clash by themselves.
    std::vector<std::string> conflict;
    /// False if the time ran out first: the constraints do clash, but some may not be needed.
    bool minimal = false;
    Stats stats;
};

/// The objective is ignored. Of the options, it takes the time limit, the stop token, the seed,
/// the inference and the clause memory. Another minimal set may exist, and may be smaller.
Explanation explain(const Model& model, const Options& options = {});

}  // namespace bezzel
