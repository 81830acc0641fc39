// By how much a constraint is broken, for the kinds that are not read as arithmetic. A local search
// follows this amount down to 0, which it is exactly when the constraint holds.

#pragma once

#include <map>
#include <memory>

#include <bezzel/csp/constraints/table.hpp>
#include <bezzel/csp/runtime/random.hpp>

namespace bezzel::local {

/// It has its own copy of the values of the rule's scope, which are edited one at a time.
class Violation {
public:
    /// A position that is to blame, and a value that would help there, if one is known.
    struct Remedy {
        std::size_t position;
        std::optional<Value> value;
    };

    explicit Violation(Tuple values) : values_(values.begin(), values.end()) {}
    Violation(const Violation&) = delete;
    Violation& operator=(const Violation&) = delete;
    virtual ~Violation() = default;

    void set(std::size_t position, Value value) {
        edits_.push_back({position, values_[position], tally_});
        change(position, value);
    }
    /// Takes back the last `set` that is not committed.
    void undo() {
        const Edit edit = edits_.back();
        edits_.pop_back();
        revert(edit.position, edit.value);
        tally_ = edit.tally;
    }
    void commit() {
        if (!edits_.empty()) rebase();
        edits_.clear();
    }

    virtual Value amount() { return static_cast<Value>(std::min<Wide>(tally_, max_value)); }
    /// Only while the amount is above 0. Without one, any position is as likely to help.
    virtual std::optional<Remedy> remedy(Random& /*random*/) { return std::nullopt; }

    /// About how many values it has looked at since the last call.
    std::size_t take_effort() { return std::exchange(effort_, 0); }

protected:
    /// With what stood there before.
    struct Edit {
        std::size_t position;
        Value value;
        Wide tally;
    };

    /// Both must store the value. `revert` need not restore the tally.
    virtual void change(std::size_t position, Value value) { values_[position] = value; }
    virtual void revert(std::size_t position, Value value) { values_[position] = value; }
    /// The edits are about to be committed.
    virtual void rebase() {}

    /// From a place at random, the first number below `count` that passes the test.
    std::optional<std::size_t> any_of(std::size_t count, Random& random, auto test) {
        const std::size_t first = count == 0 ? 0 : random.below(count);
        for (std::size_t i = first; i < first + count; ++i, ++effort_) {
            if (const std::size_t number = i < count ? i : i - count; test(number)) return number;
        }
        return std::nullopt;
    }

    std::vector<Value> values_;
    std::vector<Edit> edits_;
    Wide tally_ = 0;  ///< Any running total; by default, the amount.
    std::size_t effort_ = 0;
};

struct TableIndex;
/// Many constraints have the same rows, and share one index of them.
using TableIndexes = std::map<const Tuples*, std::shared_ptr<const TableIndex>>;

/// It refers to `rule`. A lambda or a user's own rule is broken by 1 or not at all.
[[nodiscard]] std::unique_ptr<Violation> make_violation(const Rule& rule, Tuple values,
                                                        TableIndexes& indexes);

}  // namespace bezzel::local
