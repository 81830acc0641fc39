#pragma once

#include <bezzel/csp/constraints/rule_kind.hpp>

namespace bezzel {

/// Item i goes into bin `bin_of[i]`, counted from 0, and `loads[b]` is the total size in bin b.
/// Sizes must not be negative.
Constraint bin_packing(Vars bin_of, std::vector<Value> sizes, const Vars& loads);

/// The same, where bin b holds at most `capacities[b]`.
Constraint bin_packing_within(Vars bin_of, std::vector<Value> sizes,
                              const std::vector<Value>& capacities);

/// The fields of both.
class Packing : public RuleOf<RuleKind::bin_packing> {
public:
    /// Unless it is `exact`, the loads are capacities.
    Packing(Vars bin_of, std::vector<Value> sizes, const Vars& loads, bool exact);

    [[nodiscard]] std::span<const Var> bin_of() const { return {scope().data(), sizes_.size()}; }
    [[nodiscard]] std::span<const Var> loads() const {
        return std::span(scope()).subspan(sizes_.size());
    }
    [[nodiscard]] const std::vector<Value>& sizes() const { return sizes_; }
    /// Only if it is not exact.
    [[nodiscard]] std::vector<Value> capacities() const;
    [[nodiscard]] bool is_exact() const { return exact_; }

private:
    std::vector<Value> sizes_;
    bool exact_;
};

}  // namespace bezzel
