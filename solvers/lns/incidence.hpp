#pragma once

#include <vector>

#include <bezzel/csp/model.hpp>

namespace bezzel::lns {

/// By variable: the positions of the constraints that it is in.
using Incidence = std::vector<std::vector<int>>;

inline Incidence incidence_of(const Model& model) {
    Incidence incidence(model.variable_count());
    for (int i = 0; i < std::ssize(model.constraints()); ++i) {
        for (const Var x : model.constraints()[i]->scope()) {
            std::vector<int>& known = incidence[x.index()];
            if (!x.is_constant() && (known.empty() || known.back() != i)) known.push_back(i);
        }
    }
    return incidence;
}

/// The value of a view, where `values` are by variable number.
inline Value value_in(Tuple values, Var x) { return x.from_raw(values[x.index()]); }

}  // namespace bezzel::lns
