// The violation of value precedence: the values that come too soon.

#include <bezzel/solvers/local/violations/kinds.hpp>

namespace bezzel::local {

namespace {

class EarlyValues final : public Violation {
public:
    EarlyValues(const ValuePrecedenceFields& rule, Tuple values)
        : Violation(values), order_(rule.values) {
        for (const Value value : order_)
            firsts_.push_back(&first_of_.try_emplace(value, values.size()).first->second);
        for (std::size_t position = 0; position < values.size(); ++position) enter(position);
    }

    Value amount() override {
        Value early = 0;
        for (std::size_t rank = 0; rank < order_.size(); ++rank) early += is_early(rank) ? 1 : 0;
        effort_ += 16 + order_.size();
        return early;
    }

    std::optional<Remedy> remedy(Random& random) override {
        const std::size_t rank =
            *any_of(order_.size(), random, [&](std::size_t i) { return is_early(i); });
        return Remedy{random.below(2) == 0 ? *firsts_[rank] : random.below(*firsts_[rank] + 1),
                      order_[rank - 1]};
    }

private:
    [[nodiscard]] bool is_early(std::size_t rank) const {
        return rank > 0 && *firsts_[rank] < values_.size() && *firsts_[rank] <= *firsts_[rank - 1];
    }
    void enter(std::size_t position) {
        const auto entry = first_of_.find(values_[position]);
        if (entry != first_of_.end()) entry->second = std::min(entry->second, position);
    }
    void change(std::size_t position, Value value) override {
        const auto left = first_of_.find(std::exchange(values_[position], value));
        if (left != first_of_.end() && left->second == position) {
            left->second =
                std::find(values_.begin() + position, values_.end(), left->first) - values_.begin();
            effort_ += left->second - position;
        }
        enter(position);
    }
    void revert(std::size_t position, Value value) override { change(position, value); }

    const std::vector<Value>& order_;
    std::map<Value, std::size_t> first_of_;   // its position, or the end
    std::vector<const std::size_t*> firsts_;  // the same by rank
};

}  // namespace

std::unique_ptr<Violation> violation_of(const ValuePrecedenceFields& rule, Tuple values) {
    return std::make_unique<EarlyValues>(rule, values);
}

}  // namespace bezzel::local
