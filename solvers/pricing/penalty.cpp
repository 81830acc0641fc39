#include <bezzel/solvers/pricing/penalty.hpp>

namespace bezzel::pricing {

namespace {

/// Tries every total of a narrow range. In a wide one it takes samples, and bisects between them
/// wherever the cost bends.
class Sampler {
public:
    Sampler(const Expressions& expressions, int base, std::span<Value> values)
        : expressions_(expressions), base_(base), values_(values) {}

    void add(const Root& root) { roots_.emplace_back(root, expressions_.cone(root.node, base_)); }

    std::optional<Penalty> run(Interval range) {
        made_.is_exact = roots_.empty() || range.max - range.min <= most_samples;
        const Sample first = sample(range.min), last = sample(range.max);
        keep(first);
        if (!roots_.empty()) fill_in(first, last, 0);
        if (range.max > range.min) keep(last);
        if (made_.corners.empty() || has_hole_ || (has_fault_ && !made_.is_exact))
            return std::nullopt;
        return std::move(made_);
    }

private:
    static constexpr int most_samples = 4096, least_depth = 6;
    struct Sample {
        Value total;
        double cost = 0;
        bool is_allowed = true;
    };

    Sample sample(Value total) {
        ++samples_;
        Sample found{total};
        values_[base_] = total;
        for (const auto& [root, cone] : roots_) {
            expressions_.evaluate(cone, values_);
            if (root.allowed && distance(values_[root.node], *root.allowed) > 0)
                found.is_allowed = false;
            found.cost +=
                static_cast<double>(root.weight) * static_cast<double>(values_[root.node]);
        }
        return found;
    }

    static double slope(const auto& left, const Sample& right) {
        return (right.cost - left.cost) / static_cast<double>(right.total - left.total);
    }

    void fill_in(const Sample& left, const Sample& right, int depth) {
        if (right.total - left.total < 2) return;
        const Sample middle = sample(left.total + (right.total - left.total) / 2);
        const bool looks_closer =
            made_.is_exact || depth < least_depth ||
            (samples_ < most_samples && slope(left, middle) != slope(middle, right));
        if (looks_closer) fill_in(left, middle, depth + 1);
        keep(middle);
        if (looks_closer) fill_in(middle, right, depth + 1);
    }

    void keep(const Sample& next) {
        std::vector<Penalty::Corner>& corners = made_.corners;
        if (!next.is_allowed) {
            has_fault_ = true;
            is_past_ = !corners.empty();
            return;
        }
        has_hole_ = has_hole_ || is_past_;
        if (!corners.empty()) corners.back().slope = slope(corners.back(), next);
        if (corners.size() > 1 && corners.end()[-2].slope == corners.back().slope)
            corners.pop_back();
        corners.push_back({next.total, next.cost});
    }

    const Expressions& expressions_;
    int base_;
    std::span<Value> values_;
    std::vector<std::pair<Root, std::vector<int>>> roots_;
    Penalty made_;
    int samples_ = 0;
    bool has_fault_ = false, is_past_ = false, has_hole_ = false;
};

}  // namespace

const Penalty::Corner& Penalty::cheapest(double rate) const {
    return *std::ranges::min_element(corners, {}, [&](const Corner& corner) {
        return corner.cost - rate * static_cast<double>(corner.total);
    });
}

std::optional<Penalty> penalty_of(const Expressions& expressions, int base,
                                  std::span<const Root> roots, std::span<Value> values) {
    Interval range = expressions[base].range;
    Sampler sampler(expressions, base, values);
    for (const Root& root : roots) {
        if (root.node != base || !root.allowed) {
            sampler.add(root);
        } else {
            range = {std::max(range.min, root.allowed->min),
                     std::min(range.max, root.allowed->max)};
        }
    }
    return range.min <= range.max ? sampler.run(range) : std::nullopt;
}

}  // namespace bezzel::pricing
