#pragma once

#include <cstdint>
#include <string_view>

#include <bezzel/csp/model.hpp>
#include <bezzel/csp/runtime/random.hpp>

namespace bezzel {

/// A hash that is the same on every machine. It tells jobs apart, and is no guard against forgery.
class Fingerprint {
public:
    template <std::integral... Numbers>
    void add(Numbers... numbers) {
        ((value_ = Random(value_ ^ static_cast<std::uint64_t>(numbers)).next()), ...);
    }
    void add(std::string_view text) {
        add(text.size());
        for (const char c : text) add(static_cast<unsigned char>(c));
    }

    [[nodiscard]] std::uint64_t value() const { return value_; }

private:
    std::uint64_t value_ = 0;
};

/// Covers the domains, the projection, the objective, and each constraint's kind and variables.
/// A constraint with few tuples adds its verdict on each, which the format of checkpoints fixes,
/// and any other adds its fields. Only an opaque one has none: then the fingerprint takes in the
/// program's own file, where a lambda's code lies, and what propagation does along fixed paths
/// through the tree.
[[nodiscard]] Fingerprint fingerprint_of(const Model& model);

}  // namespace bezzel
