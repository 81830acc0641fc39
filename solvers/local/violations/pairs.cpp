// Constraints whose violation is a sum over the pairs of some items.

#include <bezzel/solvers/local/violations/kinds.hpp>

namespace bezzel::local {

namespace {

/// Item `i` has the positions from `i * Pair::width` on. `Pair::clash(values, i, j)` says how badly
/// two items clash or, if they are the same, what is wrong with that one alone.
template <class Pair>
class OverPairs final : public Violation {
public:
    OverPairs(Pair pair, std::size_t items, Tuple values)
        : Violation(values), pair_(pair), items_(items) {
        for (std::size_t item = 0; item < items; ++item) tally_ += clashes(item, item + 1);
    }

    std::optional<Remedy> remedy(Random& random) override {
        constexpr int most_tried = 16;  // so that it takes linear time
        std::optional<Remedy> found;
        for (int tries = 0; tries < most_tried && !found; ++tries) {
            const std::size_t a = random.below(items_);
            const auto clashes_with = [&](std::size_t b) { return pair_.clash(values_, a, b) > 0; };
            if (const std::optional<std::size_t> b = any_of(items_, random, clashes_with))
                found = pair_.remedy(values_, a, *b, random);
        }
        return found;
    }

private:
    /// With the items before `end`.
    Wide clashes(std::size_t item, std::size_t end) {
        constexpr Value most = Value{1} << 32;  // of one pair, so that the total cannot overflow
        Value total = 0;
        for (std::size_t other = 0; other < end; ++other)
            total += std::min(pair_.clash(values_, item, other), most);
        effort_ += end;
        return total;
    }

    void change(std::size_t position, Value value) override {
        const std::size_t item = position / Pair::width;
        if (item < items_) tally_ -= clashes(item, items_);
        values_[position] = value;
        if (item < items_) tally_ += clashes(item, items_);
    }

    Pair pair_;
    std::size_t items_;
};

struct EqualValues {
    static constexpr std::size_t width = 1;
    std::optional<Value> except;

    [[nodiscard]] Value clash(Tuple values, std::size_t a, std::size_t b) const {
        return a != b && values[a] == values[b] && values[a] != except ? 1 : 0;
    }
    static Violation::Remedy remedy(Tuple /*values*/, std::size_t a, std::size_t /*b*/,
                                    Random& /*random*/) {
        return {a};
    }
};

/// How far one must move to clear the other.
struct OverlappingTasks {
    static constexpr std::size_t width = TaskAt::width;
    bool strict;

    [[nodiscard]] Value clash(Tuple values, std::size_t i, std::size_t j) const {
        const TaskAt a(values, i), b(values, j);
        if (!a.present || !b.present) return 0;
        if (i == j) return a.end < a.start ? 1 : 0;
        if (!strict && (a.end == a.start || b.end == b.start)) return 0;
        return std::max<Value>(std::min(a.end - b.start, b.end - a.start), 0);
    }
    static Violation::Remedy remedy(Tuple values, std::size_t i, std::size_t j, Random& random) {
        const TaskAt other(values, j);
        return step_aside(values, i * width, {other.start, other.end}, random);
    }
};

/// How far one must move, the shortest way, to clear the other.
struct OverlappingRectangles {
    static constexpr std::size_t side = 3, width = 2 * side;  // a start, a length and a presence
    bool strict;

    [[nodiscard]] Value clash(Tuple values, std::size_t i, std::size_t j) const {
        Value least = i == j ? 0 : max_value;
        for (const std::size_t axis : {std::size_t{0}, side}) {
            const Tuple a = values.subspan(i * width + axis), b = values.subspan(j * width + axis);
            if (a[2] == 0 || b[2] == 0) return 0;
            if (i == j) {
                least += a[1] < 0 ? 1 : 0;
                continue;
            }
            least = std::min({least, a[0] + a[1] - b[0], b[0] + b[1] - a[0]});
            if (least <= 0 || (!strict && (a[1] == 0 || b[1] == 0))) return 0;
        }
        return least;
    }
    static Violation::Remedy remedy(Tuple values, std::size_t i, std::size_t j, Random& random) {
        const std::size_t axis = side * random.below(2), other = j * width + axis;
        return step_aside(values, i * width + axis,
                          {values[other], values[other] + values[other + 1]}, random);
    }
};

}  // namespace

std::unique_ptr<Violation> violation_of(const AllDifferentFields& rule, Tuple values) {
    return std::make_unique<OverPairs<EqualValues>>(EqualValues{rule.except}, values.size(),
                                                    values);
}

std::unique_ptr<Violation> violation_of_no_overlap(const Resource& rule, Tuple values) {
    return std::make_unique<OverPairs<OverlappingTasks>>(
        OverlappingTasks{rule.tag() == RuleKind::no_overlap_strict}, rule.tasks().size(), values);
}

std::unique_ptr<Violation> violation_of(const RectanglesFields& rule, Tuple values) {
    return std::make_unique<OverPairs<OverlappingRectangles>>(
        OverlappingRectangles{rule.is_strict()}, rule.across.size(), values);
}

}  // namespace bezzel::local
