// The oracle for small models: try every assignment against the constraints' definitions.

#pragma once

#include <set>
#include <vector>

#include <bezzel/csp/model.hpp>

namespace bezzel::testing {

/// A value for each variable of a model, by number.
using Assignment = std::vector<Value>;

inline std::set<Assignment> brute_force(const Model& model) {
    std::vector<std::vector<Value>> domains;
    for (int i = 0; i < model.variable_count(); ++i)
        domains.push_back(model.variable(i).domain.values());
    std::set<Assignment> solutions;
    Assignment values(domains.size());
    const auto extend = [&](const auto& self, std::size_t i) -> void {
        if (i == values.size()) {
            if (!model.violation(values)) solutions.insert(values);
            return;
        }
        for (const Value value : domains[i]) {
            values[i] = value;
            self(self, i + 1);
        }
    };
    extend(extend, 0);
    return solutions;
}

}  // namespace bezzel::testing
