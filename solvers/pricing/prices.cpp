#include <cmath>

#include <bezzel/solvers/pricing/prices.hpp>

namespace bezzel::pricing {

namespace {

// In multiples of the problem's scale.
constexpr double first_hard_weight = 20, greatest_hard_weight = 100;

constexpr std::size_t largest_watched = 1000;  // a side rule's size
constexpr double work_of_a_slot = 0.3, work_of_a_node = 0.2;

}  // namespace

Prices::Prices(const Problem& problem)
    : problem_(problem), values_(problem.reading.expressions.size()) {
    for (const Tie& tie : problem.ties) {
        const int first = static_cast<int>(limits_.size());
        for (const int direction : {-1, 1}) add_limits(tie, direction);
        ties_.push_back({0, first, static_cast<int>(limits_.size())});
        cost_ += tie.penalty.cost(0);
        violation_ += tie.penalty.violation(0);
    }
    for (int number = 0; number < std::ssize(problem.sides); ++number) {
        const auto& [root, cone, size] = problem.sides[number];
        sides_.push_back({.limit = {-1, 0, first_hard_weight * problem.scale, true},
                          .value = root.allowed ? root.allowed->min : 0,
                          .is_watched = !root.allowed || size <= largest_watched});
        if (sides_.back().is_watched) count_side(number, evaluate(number));
    }
}

/// From the cheapest total outwards, a limit stands wherever the cost gets much steeper.
void Prices::add_limits(const Tie& tie, int direction) {
    const auto add = [&](Value total, double weight, bool is_hard) {
        const double gain = -direction / tie.unit;
        limits_.push_back({gain, gain * static_cast<double>(total), weight, is_hard});
    };
    const std::vector<Penalty::Corner>& corners = tie.penalty.corners;
    const Penalty::Corner* const end = direction > 0 ? &corners.back() : corners.data();
    double steepest = 0;
    for (const Penalty::Corner* corner = &tie.penalty.cheapest(0); corner != end;
         corner += direction) {
        // Over a whole unit, so that a staircase counts as a slope.
        const Value step =
            std::min(std::abs(end->total - corner->total), static_cast<Value>(tie.unit));
        const double rise = tie.penalty.cost(corner->total + direction * step) - corner->cost;
        const double slope = rise * tie.unit / static_cast<double>(step);
        if (slope <= 1.3 * steepest || corner[direction].cost <= corner->cost) continue;
        add(corner->total, slope - steepest, false);
        steepest = slope;
    }
    if (end->total != (direction > 0 ? tie.range.max : tie.range.min))
        add(end->total, first_hard_weight * problem_.scale, true);
}

// ---- Ties ----

/// For adding this to the tie's total.
double Prices::charge(Share share) const {
    double change = 0;
    for (const Limit& limit : limits_of(share.total)) {
        // The integral of the pay, times the stiffness, up to where it would come to this.
        const auto paid_up_to = [&](double rate) {
            const double capped = std::min(std::max(rate, 0.0), limit.weight);
            return capped * (rate - capped / 2);
        };
        const double rate = limit.price + stiffness_ * limit.lack(ties_[share.total].total);
        change += paid_up_to(rate - stiffness_ * limit.gain * share.amount) - paid_up_to(rate);
    }
    return change / stiffness_;
}

void Prices::move_total(int tie, Value change) {
    const Penalty& penalty = problem_.ties[tie].penalty;
    Value& total = ties_[tie].total;
    cost_ += penalty.cost(total + change) - penalty.cost(total);
    violation_ += penalty.violation(total + change) - penalty.violation(total);
    total += change;
}

/// Returns by how much that raises the ties' charges.
double Prices::set_symbol(const Row& row, int position, Value symbol) {
    Value& held = values_[row.cells[position]];
    const std::span<const Share> old = row.ties[row.slot(position, held)],
                                 now = row.ties[row.slot(position, symbol)];
    double change = 0;
    for (const Share share : old) move_total(share.total, -share.amount);
    for (const Share share : old) change -= charge(share);
    for (const Share share : now) change += charge(share);
    for (const Share share : now) move_total(share.total, share.amount);
    held = symbol;
    work_ += 8 * work_of_a_slot;
    return change;
}

// ---- Side rules ----

Value Prices::evaluate(int side) {
    const auto& [root, cone, size] = problem_.sides[side];
    problem_.reading.expressions.evaluate(cone, values_);
    work_ += work_of_a_node * static_cast<double>(size);
    return values_[root.node];
}

double Prices::side_charge(int side, Value value) const {
    const Root& root = problem_.sides[side].root;
    if (!root.allowed) return static_cast<double>(root.weight) * static_cast<double>(value);
    const Limit& limit = sides_[side].limit;
    return static_cast<double>(distance(value, *root.allowed)) *
           std::min(limit.price + stiffness_, limit.weight);
}

void Prices::count_side(int side, Value value) {
    const Root& root = problem_.sides[side].root;
    const Value before = std::exchange(sides_[side].value, value);
    cost_ += static_cast<double>(root.weight) * static_cast<double>(value - before);
    if (root.allowed)
        violation_ += distance(value, *root.allowed) - distance(before, *root.allowed);
}

/// Returns by how much the charges of the row's side rules have risen.
double Prices::update_sides(const Row& row) {
    double change = 0;
    for (const auto& [side, positions] : row.sides) {
        if (!sides_[side].is_watched) continue;
        const Value value = evaluate(side);
        change += side_charge(side, value) - side_charge(side, sides_[side].value);
        count_side(side, value);
    }
    return change;
}

void Prices::check_large_sides() {
    for (int side = 0; side < std::ssize(sides_); ++side) {
        if (sides_[side].is_watched) continue;
        count_side(side, evaluate(side));
        sides_[side].is_watched =
            distance(sides_[side].value, *problem_.sides[side].root.allowed) > 0;
    }
}

/// A large rule is tried at only a few positions, and only while it charges something.
void Prices::quote_side(const Row& row, int side, std::span<const int> positions, Random& random,
                        std::span<double> prices) {
    const double now = side_charge(side, sides_[side].value);
    const std::size_t size = problem_.sides[side].size;
    if (size > largest_watched && now == 0) return;
    const std::size_t tries = std::min(positions.size(), 1 + 4 * largest_watched / size);
    const std::size_t first = tries < positions.size() ? random.below(positions.size()) : 0;
    for (std::size_t i = 0; i < tries; ++i) {
        const int position = positions[(first + i) % positions.size()];
        Value& symbol = values_[row.cells[position]];
        const Value held = symbol;
        for (symbol = 0; symbol < row.stages[position]->symbols; ++symbol) {
            double& price = prices[row.slot(position, symbol)];
            if (symbol != held && !std::isinf(price))
                price += side_charge(side, evaluate(side)) - now;
        }
        symbol = held;
    }
}

// ---- Rows ----

void Prices::quote(const Row& row, Random& random, std::vector<double>& prices) {
    prices = row.costs;
    for (int position = 0; position < row.size(); ++position) {
        const std::span<const Share> held =
            row.ties[row.slot(position, values_[row.cells[position]])];
        for (const auto [tie, amount] : held) ties_[tie].total -= amount;
        for (int slot = row.first_slot[position]; slot < row.first_slot[position + 1]; ++slot) {
            if (std::isinf(prices[slot])) continue;
            prices[slot] += noise_ * (random.fraction() - 0.5);
            for (const Share share : row.ties[slot]) prices[slot] += charge(share);
        }
        for (const auto [tie, amount] : held) ties_[tie].total += amount;
    }
    for (const auto& [side, positions] : row.sides)
        quote_side(row, side, positions, random, prices);
    work_ += work_of_a_slot * static_cast<double>(prices.size());
}

bool Prices::change(const Row& row, const Word& word, double saving) {
    const auto set_word = [&](const Word& symbols) {
        double rise = 0;
        for (int position = 0; position < row.size(); ++position) {
            if (symbols[position] != values_[row.cells[position]])
                rise += set_symbol(row, position, symbols[position]) - noise_;
        }
        return rise + update_sides(row);
    };
    before_.clear();
    for (const int cell : row.cells) before_.push_back(values_[cell]);
    if (set_word(word) < saving) return true;
    set_word(before_);
    return false;
}

// ---- The prices themselves ----

/// With what each lacks.
void Prices::for_each_limit(auto visit) {
    for (const auto& [total, first, end] : ties_) {
        for (int i = first; i < end; ++i) visit(limits_[i], limits_[i].lack(total));
    }
    for (std::size_t side = 0; side < sides_.size(); ++side) {
        if (const std::optional<Interval>& allowed = problem_.sides[side].root.allowed)
            visit(sides_[side].limit, static_cast<double>(distance(sides_[side].value, *allowed)));
    }
    work_ += work_of_a_node * static_cast<double>(limits_.size() + sides_.size());
}

void Prices::adapt(bool only_hard) {
    const double step = 0.4 * std::min(stiffness_, problem_.scale);
    for_each_limit([&](Limit& limit, double lack) {
        if (limit.is_hard || !only_hard)
            limit.price = std::clamp(limit.price + step * lack, 0.0, limit.weight);
    });
}

void Prices::average(double part) {
    for_each_limit([&](Limit& limit, double) {
        limit.usual_price += (limit.price - limit.usual_price) * part;
    });
}

void Prices::weigh_broken_limits_more() {
    for_each_limit([&](Limit& limit, double lack) {
        if (limit.is_hard && lack > 1e-9)
            limit.weight = std::min(limit.weight * 1.5,
                                    greatest_hard_weight * problem_.scale / std::min(lack, 1.0));
    });
}

void Prices::lower() {
    for_each_limit([](Limit& limit, double) { limit.price = limit.usual_price / 2; });
}

std::vector<double> Prices::usual_rates() const {
    std::vector<double> rates(ties_.size());
    for (int tie = 0; tie < std::ssize(ties_); ++tie) {
        for (const Limit& limit : limits_of(tie)) rates[tie] -= limit.gain * limit.usual_price;
    }
    return rates;
}

}  // namespace bezzel::pricing
