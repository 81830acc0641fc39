// The variable and value orders of the textbook solvers. They see a search only through
// SearchView, as a student's own lambdas do.

#pragma once

#include <bezzel/csp/options.hpp>
#include <bezzel/csp/runtime/random.hpp>
#include <bezzel/solvers/backtracking/hooks.hpp>

namespace bezzel::textbook {

class Heuristics {
public:
    Heuristics(const SearchView& view, const Options& options)
        : view_(view), options_(options), random_(options.seed) {}

    /// The position of the candidate to take next. The lambda in the options overrules `order`.
    [[nodiscard]] std::size_t choose_variable(const Vars& candidates, VarOrder order);

    /// Rearranges `values`, which are ascending. The lambda in the options has the last word.
    void order_values(Var x, std::vector<Value>& values, ValueOrder order);

    [[nodiscard]] Random& random() { return random_; }

private:
    [[nodiscard]] std::pair<double, double> score(Var x, VarOrder order) const;

    const SearchView& view_;
    const Options& options_;
    Random random_;
};

}  // namespace bezzel::textbook
