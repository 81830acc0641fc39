// The violation of a circuit: the nodes that the longest cycle leaves out.
//
// At each commit the successors are cut into paths and cycles. A new cycle must pass through a node
// that was edited since, and from there it is followed a whole stretch at a time.

#include <bezzel/solvers/local/violations/kinds.hpp>

namespace bezzel::local {

namespace {

/// All nodes in a row, so that each but the last of a stretch is followed by its successor.
struct Stretches {
    struct Stretch {
        Value first, last;  ///< Places in the row.
        bool is_cycle;
        [[nodiscard]] Value length() const { return last + 1 - first; }
    };

    void cut(Tuple next) {
        const Value size = std::ssize(next);
        row.clear();
        cycles.clear();
        place_of.assign(size, -1);
        at.resize(size);
        for (Value start = 0; start < size; ++start) {
            const Value began = std::ssize(row);
            Value node = start;
            for (; node >= 0 && node < size && place_of[node] < 0; node = next[node]) {
                place_of[node] = std::ssize(row);
                row.push_back(node);
            }
            const Value end = std::ssize(row);
            const bool closes = node >= 0 && node < size && place_of[node] >= began;
            const Value split = closes ? place_of[node] : end;
            std::fill(at.begin() + began, at.begin() + split, Stretch{began, split - 1, false});
            std::fill(at.begin() + split, at.begin() + end, Stretch{split, end - 1, true});
            if (end - split > 1) cycles.push_back(at[split]);
        }
        std::ranges::sort(cycles, std::greater(), &Stretch::length);
    }

    std::vector<Value> row, place_of;
    std::vector<Stretch> at;      ///< By place.
    std::vector<Stretch> cycles;  ///< Of two nodes or more, the longest first.
};

class NodesLeftOut final : public Violation {
public:
    NodesLeftOut(bool may_skip, Tuple values)
        : Violation(values), may_skip_(may_skip), size_(std::ssize(values)) {
        for (Value node = 0; node < size_; ++node) tally_ += is_skipped(node) ? 0 : 1;
        committed_.cut(values_);
    }

    Value amount() override {
        constexpr std::size_t most_followed = 16;  // edits; beyond that it is quicker to cut anew
        if (edits_.size() <= most_followed) return static_cast<Value>(tally_) - longest_cycle();
        const Stretches& now = current();
        return static_cast<Value>(tally_) - (now.cycles.empty() ? 0 : now.cycles[0].length());
    }

    /// A node that is left out leads into the longest cycle.
    std::optional<Remedy> remedy(Random& random) override {
        const Stretches& now = current();
        if (now.cycles.empty()) return std::nullopt;
        const Stretches::Stretch longest = now.cycles[0];
        const auto is_left_out = [&](std::size_t node) {
            return now.at[now.place_of[node]].first != longest.first &&
                   !is_skipped(static_cast<Value>(node));
        };
        return Remedy{*any_of(size_, random, is_left_out),
                      now.row[random.between(longest.first, longest.last)]};
    }

private:
    [[nodiscard]] bool is_skipped(Value node) const { return may_skip_ && values_[node] == node; }

    void change(std::size_t position, Value value) override {
        const auto node = static_cast<Value>(position);
        tally_ += is_skipped(node) ? 1 : 0;
        values_[node] = value;
        tally_ -= is_skipped(node) ? 1 : 0;
    }
    void rebase() override {
        committed_.cut(values_);
        effort_ += 4 * size_;
    }
    const Stretches& current() {
        if (edits_.empty()) return committed_;
        edited_.cut(values_);
        effort_ += 4 * size_;
        return edited_;
    }

    /// The first place from `first` to `last` that has an edited node.
    [[nodiscard]] std::optional<Value> edit_within(Value first, Value last) const {
        const auto found = std::ranges::lower_bound(places_, first);
        return found != places_.end() && *found <= last ? std::optional(*found) : std::nullopt;
    }

    /// Of the cycle through the edited node at this place; 0 if it is on none.
    Value cycle_length(Value origin) {
        Value length = 0, place = origin;
        for (std::size_t edits_passed = 0; edits_passed < places_.size(); effort_ += 8) {
            const Value node = values_[committed_.row[place]];
            if (node < 0 || node >= size_) break;
            const Value entry = committed_.place_of[node];
            const Stretches::Stretch stretch = committed_.at[entry];
            if (stretch.is_cycle && !edit_within(stretch.first, stretch.last)) break;
            const std::optional<Value> edit = edit_within(entry, stretch.last);
            place = edit.value_or(stretch.last);
            length += place + 1 - entry;
            if (place == origin) return length;
            edits_passed += edit ? 1 : 0;
        }
        return 0;
    }

    Value longest_cycle() {
        places_.clear();
        for (const Edit& edit : edits_) places_.push_back(committed_.place_of[edit.position]);
        std::ranges::sort(places_);
        const auto intact = std::ranges::find_if(committed_.cycles, [&](const auto& cycle) {
            return !edit_within(cycle.first, cycle.last);
        });
        Value longest = intact == committed_.cycles.end() ? 0 : intact->length();
        for (const Value place : places_) longest = std::max(longest, cycle_length(place));
        return longest > 1 ? longest : 0;
    }

    bool may_skip_;  // then the tally counts the nodes that are not their own successors
    Value size_;
    Stretches committed_, edited_;
    std::vector<Value> places_;  // of the edited nodes, ascending
};

}  // namespace

std::unique_ptr<Violation> violation_of(const CircuitFields& rule, Tuple values) {
    return std::make_unique<NodesLeftOut>(rule.tag() == RuleKind::subcircuit, values);
}

}  // namespace bezzel::local
