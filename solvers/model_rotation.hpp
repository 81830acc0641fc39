// Finds rules that a conflict needs, without search. If some values break one rule and no other,
// that rule is needed. Change one variable so that the rule holds: if again just one rule is
// broken, that one is needed too, and so on along a chain (Belov and Marques-Silva, "Accelerating
// MUS extraction with recursive model rotation", 2011).

#pragma once

#include <span>
#include <vector>

#include <bezzel/csp/model.hpp>
#include <bezzel/csp/runtime/deadline.hpp>

namespace bezzel {

/// What is known of a group of constraints while a conflict is being shrunk.
enum class Standing { suspect, needed, dropped };

class ModelRotation {
public:
    /// `group_of` gives each constraint's group, or a negative number if it always holds.
    ModelRotation(const Model& model, std::span<const int> group_of);

    /// `values`, by variable number, must satisfy all that is not dropped but for `group`. Marks
    /// further suspects as needed, and returns them.
    std::vector<int> follow(std::vector<Value> values, int group, std::span<Standing> standing,
                            const Deadline& deadline);

private:
    struct Move {
        int variable;
        Value value;
    };

    [[nodiscard]] bool holds(int constraint);
    [[nodiscard]] std::vector<Move> repairs(int constraint);
    void add_repair_towards(int constraint, int variable, Value end, std::vector<Move>& moves);
    [[nodiscard]] std::vector<int> broken_after(int variable, const std::vector<int>& before,
                                                std::span<const Standing> standing);

    const Model& model_;
    std::span<const int> group_of_;
    std::vector<std::vector<int>> constraints_on_;  // by variable
    std::vector<Value> values_;
    std::vector<Value> tuple_;
};

}  // namespace bezzel
