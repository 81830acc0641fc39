// Which of a model's variables follow from others, and which are decisions.

#pragma once

#include <bezzel/solvers/local/definitions.hpp>

namespace bezzel::pricing {

/// The variable that a rule works out along a word, if it is of such a kind.
[[nodiscard]] std::optional<Var> result_of(const Rule& rule);

class Roles {
public:
    /// Throws DeadlinePoll::Expired.
    Roles(const Model& model, const Deadline& deadline);

    [[nodiscard]] bool is_free(int variable) const;
    /// By variable: the sum that makes it one of some Booleans of which at most one holds, if any.
    [[nodiscard]] std::vector<const Comparison*> choices() const;

    std::vector<Constraint> others;  ///< All that are no comparison and no definition.
    Definitions definitions;
    std::vector<const Rule*> defining_rule;  ///< By variable, for the result of one of the others.

private:
    void define_slacks();
    [[nodiscard]] bool is_choice(const Comparison& comparison) const;

    const Model& model_;
};

}  // namespace bezzel::pricing
