// The violations of parity, arg_max, inverse and lex.

#include <bit>

#include <bezzel/solvers/local/violations/kinds.hpp>

namespace bezzel::local {

namespace {

/// One change always mends it.
class EvenParity final : public Violation {
public:
    EvenParity(const ParityFields& rule, Tuple values) : Violation(values), atoms_(rule.atoms) {
        tally_ = 1;
        for (std::size_t i = 0; i < values.size(); ++i) flip_if_it_holds(i);
    }

private:
    void flip_if_it_holds(std::size_t i) { tally_ ^= holds_at(atoms_[i], values_[i]) ? 1 : 0; }
    void change(std::size_t position, Value value) override {
        flip_if_it_holds(position);
        values_[position] = value;
        flip_if_it_holds(position);
    }

    const std::vector<Atom>& atoms_;
};

/// The items that beat the one at the index.
class BeatenItem final : public Violation {
public:
    explicit BeatenItem(Tuple values) : Violation(values), items_(std::ssize(values) - 1) {
        recount();
    }

    std::optional<Remedy> remedy(Random& random) override {
        const Value best = std::max_element(values_.begin(), values_.end() - 1) - values_.begin();
        effort_ += items_;
        if (!has_index() || random.below(2) == 0) return Remedy{values_.size() - 1, best};
        const Value index = values_.back();
        return Remedy{static_cast<std::size_t>(best), values_[index] - (best < index ? 1 : 0)};
    }

private:
    [[nodiscard]] bool has_index() const { return values_.back() >= 0 && values_.back() < items_; }
    [[nodiscard]] Value wins(Value item) const {
        const Value index = values_.back();
        return values_[item] + (item < index ? 1 : 0) > values_[index] ? 1 : 0;
    }
    void recount() {
        Value total = has_index() ? 0 : items_ + 1;
        for (Value item = 0; item < items_ && has_index(); ++item) total += wins(item);
        tally_ = total;
        effort_ += items_;
    }
    void change(std::size_t position, Value value) override {
        const auto item = static_cast<Value>(position);
        const bool is_rival = has_index() && item != items_ && item != values_.back();
        if (is_rival) tally_ -= wins(item);
        values_[position] = value;
        if (is_rival) tally_ += wins(item);
        if (!is_rival) recount();
    }

    Value items_;
};

/// The positions that are not pointed back to.
class NotInverse final : public Violation {
public:
    NotInverse(std::size_t size, Tuple values) : Violation(values), size_(size) {
        for (std::size_t i = 0; i < values.size(); ++i) tally_ += agrees(i) ? 0 : 1;
    }

    std::optional<Remedy> remedy(Random& random) override {
        const std::size_t position =
            *any_of(values_.size(), random, [&](std::size_t i) { return !agrees(i); });
        const std::optional<std::size_t> other = target_of(position);
        if (!other || random.below(2) == 0) return Remedy{position};
        return Remedy{*other, number_of(position)};
    }

private:
    [[nodiscard]] Value number_of(std::size_t position) const {
        return static_cast<Value>(position < size_ ? position : position - size_);
    }
    [[nodiscard]] std::optional<std::size_t> target_of(std::size_t position) const {
        const auto target = static_cast<std::size_t>(values_[position]);
        if (target >= size_) return std::nullopt;
        return position < size_ ? size_ + target : target;
    }
    [[nodiscard]] bool agrees(std::size_t position) const {
        const std::optional<std::size_t> other = target_of(position);
        return other && values_[*other] == number_of(position);
    }
    void change(std::size_t position, Value value) override {
        tally_ += agrees(position) ? 2 : 0;
        values_[position] = value;
        tally_ -= agrees(position) ? 2 : 0;
    }

    std::size_t size_;
};

/// By how much the first list is above the second where they first differ.
class OutOfOrder final : public Violation {
public:
    OutOfOrder(const TwoListsFields& rule, Tuple values)
        : Violation(values),
          split_(rule.split),
          length_(std::min(split_, values.size() - split_)),
          may_tie_(2 * split_ + (rule.tag() == RuleKind::lex_less ? 1 : 0) <= values.size()),
          differs_(length_ / 64 + 1) {
        for (std::size_t i = 0; i < length_; ++i) compare(i);
    }

    Value amount() override {
        const std::size_t i = first_difference();
        if (i == length_) return may_tie_ ? 0 : 1;
        return std::clamp<Value>(values_[i] - values_[split_ + i], 0, max_value);
    }

    /// Any place up to the first difference can settle it, and that one is the most likely.
    std::optional<Remedy> remedy(Random& random) override {
        if (length_ == 0) return std::nullopt;
        std::size_t i = std::min(first_difference(), length_ - 1);
        if (random.below(2) == 0) i = random.below(i + 1);
        if (random.below(2) == 0) return Remedy{i, values_[split_ + i] - 1};
        return Remedy{split_ + i, values_[i] + 1};
    }

private:
    [[nodiscard]] std::size_t first_difference() const {
        const auto word = std::ranges::find_if(differs_, std::identity());
        if (word == differs_.end()) return length_;
        return 64 * (word - differs_.begin()) + std::countr_zero(*word);
    }
    void compare(std::size_t i) {
        const std::uint64_t bit = std::uint64_t{1} << (i % 64);
        std::uint64_t& word = differs_[i / 64];
        word = values_[i] != values_[split_ + i] ? word | bit : word & ~bit;
    }
    void change(std::size_t position, Value value) override {
        values_[position] = value;
        const std::size_t i = position < split_ ? position : position - split_;
        if (i < length_) compare(i);
    }
    void revert(std::size_t position, Value value) override { change(position, value); }

    std::size_t split_, length_;
    bool may_tie_;                        // over the length that the lists have in common
    std::vector<std::uint64_t> differs_;  // a bit for each place
};

}  // namespace

std::unique_ptr<Violation> violation_of(const ParityFields& rule, Tuple values) {
    return std::make_unique<EvenParity>(rule, values);
}

std::unique_ptr<Violation> violation_of(const ArgMaxFields& /*rule*/, Tuple values) {
    return std::make_unique<BeatenItem>(values);
}

std::unique_ptr<Violation> violation_of(const TwoListsFields& rule, Tuple values) {
    if (rule.tag() == RuleKind::inverse) return std::make_unique<NotInverse>(rule.split, values);
    return std::make_unique<OutOfOrder>(rule, values);
}

}  // namespace bezzel::local
