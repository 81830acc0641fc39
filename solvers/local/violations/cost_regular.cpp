// The violation of cost_regular: that of its word, and by how much the total is off.
//
// The states and costs along the word are kept from the last commit. An edited word is read from
// its first edit until it is back in step with them.

#include <bezzel/solvers/local/violations/kinds.hpp>

namespace bezzel::local {

namespace {

class WrongCost final : public Violation {
public:
    WrongCost(const CostRegularFields& rule, Tuple values)
        : Violation(values),
          rule_(rule),
          length_(values.size() - 1),
          word_(violation_of(rule.automaton, values.first(length_))),
          before_(values.size(), {rule.automaton.start, 0}) {
        read_from(0);
    }

    Value amount() override {
        return std::min(word_->amount() + std::abs(total() - values_.back()), max_value);
    }

    std::optional<Remedy> remedy(Random& random) override {
        if (word_->amount() > 0) return word_->remedy(random);
        return Remedy{length_, total()};
    }

private:
    struct Place {
        int state;
        Value cost;
    };

    /// A symbol that has no transition is skipped.
    Place after(Place place, std::size_t position) {
        const auto key = [](const Automaton::Transition& way) {
            return std::pair(way.from, way.symbol);
        };
        const std::vector<Automaton::Transition>& ways = rule_.automaton.transitions;
        const std::pair wanted(place.state, values_[position]);
        const auto way = std::ranges::lower_bound(ways, wanted, {}, key);
        effort_ += 8;
        if (way == ways.end() || key(*way) != wanted) return place;
        return {way->to, place.cost + rule_.costs[way - ways.begin()]};
    }
    void read_from(std::size_t position) {
        for (; position < length_; ++position)
            before_[position + 1] = after(before_[position], position);
    }

    Value total() {
        std::size_t position = length_, end = 0;
        for (const Edit& edit : edits_) {
            position = std::min(position, edit.position);
            if (edit.position < length_) end = std::max(end, edit.position + 1);
        }
        Place place = before_[position];
        for (; position < end || (position < length_ && place.state != before_[position].state);
             ++position)
            place = after(place, position);
        effort_ += word_->take_effort();
        return place.cost + before_.back().cost - before_[position].cost;
    }

    void change(std::size_t position, Value value) override {
        values_[position] = value;
        if (position < length_) word_->set(position, value);
    }
    void revert(std::size_t position, Value value) override {
        values_[position] = value;
        if (position < length_) word_->undo();
    }
    void rebase() override {
        word_->commit();
        read_from(std::ranges::min(edits_, {}, &Edit::position).position);
    }

    const CostRegularFields& rule_;
    std::size_t length_;
    std::unique_ptr<Violation> word_;
    std::vector<Place> before_;  // each position, and the end
};

}  // namespace

std::unique_ptr<Violation> violation_of(const CostRegularFields& rule, Tuple values) {
    return std::make_unique<WrongCost>(rule, values);
}

}  // namespace bezzel::local
