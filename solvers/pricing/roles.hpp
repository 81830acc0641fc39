// Which of a model's variables follow from others, and which are decisions.

#pragma once

#include <bezzel/solvers/local/definitions.hpp>

namespace bezzel::pricing {

/// A decision with more values is not planned.
inline constexpr int most_symbols = 128;

/// A variable, or some Booleans of which at most one holds.
struct Choice {
    int symbols;
    /// Each variable, with its value by symbol.
    std::vector<std::pair<int, std::vector<Value>>> variables;
};

/// The variable that a rule works out along a word, if it is of such a kind.
[[nodiscard]] std::optional<Var> result_of(const Rule& rule);

class Roles {
public:
    /// Throws DeadlinePoll::Expired.
    Roles(const Model& model, const Deadline& deadline);

    /// In the order of their variables.
    [[nodiscard]] std::vector<Choice> decisions() const;

    std::vector<Constraint> others;  ///< All that are no comparison and no definition.
    Definitions definitions;
    std::vector<const Rule*> defining_rule;  ///< By variable, for the result of one of the others.

private:
    [[nodiscard]] bool is_free(int variable) const;
    void define_slacks();
    [[nodiscard]] std::vector<const Comparison*> choices() const;
    [[nodiscard]] bool is_choice(const Comparison& comparison) const;

    const Model& model_;
};

}  // namespace bezzel::pricing
