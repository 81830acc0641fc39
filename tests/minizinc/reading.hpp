#pragma once

#include <string>

#include <bezzel/minizinc/flatzinc.hpp>
#include <bezzel/solvers/solve.hpp>

namespace bezzel::test {

inline flatzinc::Instance read(const std::string& text,
                               presolve::Purpose purpose = presolve::Purpose::search) {
    return translate(flatzinc::parse("m.fzn", text), purpose);
}

/// The text of each solution, sorted.
inline std::vector<std::string> solutions_of(const std::string& text) {
    const flatzinc::Instance instance = read(text);
    std::vector<std::string> found;
    solve_all(instance.model, [&](const Solution& s) { found.push_back(instance.text(s)); });
    std::ranges::sort(found);
    return found;
}

}  // namespace bezzel::test
