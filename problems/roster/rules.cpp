#include <bezzel/csp/constraints/clause.hpp>
#include <bezzel/csp/constraints/expr.hpp>
#include <bezzel/csp/constraints/scopes.hpp>
#include <bezzel/csp/propagation/encoding.hpp>
#include <bezzel/problems/roster/rules.hpp>

namespace bezzel::roster {

/// Posts the parts of a rule: outright if it is hard, and else as terms of its violation.
class Ledger {
public:
    Ledger(Engine& engine, bool is_hard) : engine_(engine), is_hard_(is_hard) {}

    [[nodiscard]] Engine& engine() const { return engine_; }
    [[nodiscard]] const Expr& total() const { return total_; }

    /// One of `atoms` holds, or else the rule is broken by `units`.
    void want(std::vector<Atom> atoms, Value units) {
        if (is_hard_) return engine_.add_clause(std::move(atoms));
        const BoolVar kept = engine_.new_bool();
        engine_.post(or_gate(kept, std::move(atoms)));
        total_.add(units, Var(!kept));
    }

    void limit(const Expr& amount, const Limit& limit) {
        const Expr excess = limit.is_most ? amount - limit.bound : limit.bound - amount;
        if (is_hard_) return engine_.post(excess <= 0);
        const Expr units = max(excess, Expr(0));
        total_ += limit.unit == 1 ? units : (units + (limit.unit - 1)) / limit.unit;
    }

private:
    Engine& engine_;
    bool is_hard_;
    Expr total_;
};

namespace {

using Step = CountingAutomaton::Step;

/// By how much the automaton's total over all the cells breaks the limit.
Excess beyond(const Limit& limit, const CountingAutomaton& automaton, std::size_t cells) {
    const Value sign = limit.is_most ? 1 : -1;
    return {automaton, 0, cells, sign, sign * limit.bound, limit.unit};
}

class TotalMeasure final : public Measure {
public:
    TotalMeasure(std::vector<Value> amounts, Limit limit)
        : amounts_(std::move(amounts)), limit_(limit) {}

    void for_each_excess(std::size_t cells, const Visit& visit) const override {
        const auto step = [this](int, Value duty) { return Step{0, amounts_[duty]}; };
        visit(beyond(limit_, {.step = step, .has_states = false}, cells));
    }

    void encode(std::span<const Var> cells, Ledger& ledger) const override {
        Expr total;
        for (const Var cell : cells) total += amount_of(cell, ledger.engine());
        ledger.limit(total, limit_);
    }

private:
    Expr amount_of(Var cell, Engine& engine) const {
        const auto largest = std::ranges::max_element(amounts_);
        if (std::ranges::count(amounts_, 0) + 1 == std::ssize(amounts_))
            return *largest * Expr(Var(engine.indicator(cell == largest - amounts_.begin())));
        if (amounts_[off] == 0 &&
            std::ranges::count(amounts_, *largest) + 1 == std::ssize(amounts_))
            return *largest * Expr(Var(engine.indicator(cell > off)));
        const Var amount = engine.new_var(Domain::of(amounts_));
        post_mapping(engine, amount, cell, [&](Value duty) { return amounts_[duty]; });
        return amount;
    }

    std::vector<Value> amounts_;
    Limit limit_;
};

class WeekendMeasure final : public Measure {
public:
    explicit WeekendMeasure(Limit limit) : limit_(limit) {}

    void for_each_excess(std::size_t cells, const Visit& visit) const override {
        enum : int { saturday, sunday, sunday_after_work };
        const auto step = [](int day, Value duty) {
            const int next = day != saturday ? saturday : duty == off ? sunday : sunday_after_work;
            return Step{next, duty != off && day != sunday_after_work ? 1 : 0};
        };
        visit(beyond(limit_, {step, saturday}, cells));
    }

    void encode(std::span<const Var> cells, Ledger& ledger) const override {
        Expr total;
        for (std::size_t i = 0; i < cells.size(); i += 2) {
            const BoolVar worked = ledger.engine().new_bool();
            ledger.engine().post(or_gate(worked, {cells[i] > off, cells[i + 1] > off}));
            total += Var(worked);
        }
        ledger.limit(total, limit_);
    }

private:
    Limit limit_;
};

/// A most is broken on each day beyond it, and a least on the day after the run.
class RunMeasure final : public Measure {
public:
    RunMeasure(Run run, Line history) : run_(run), history_(std::move(history)) {}

    void for_each_excess(std::size_t cells, const Visit& visit) const override {
        // A state is the length of the run so far, as far as it matters. One that touches the first
        // day is as good as long enough.
        const auto bound = static_cast<int>(run_.limit.bound);
        const auto step = [this, bound](int length, Value duty) {
            const bool in_run = (duty != off) == run_.working;
            const int next = in_run ? std::min(length + 1, bound) : 0;
            if (run_.limit.is_most) return Step{next, in_run && length == bound ? 1 : 0};
            return Step{next, in_run || length == 0 ? 0 : bound - length};
        };
        int start = run_.limit.is_most ? 0 : bound;
        for (const Duty duty : history_) start = step(start, duty).next;
        visit({{step, start}, history_.size(), cells - history_.size(), 1, 0});
    }

    void encode(std::span<const Var> cells, Ledger& ledger) const override {
        const auto in_run = [&](Value i) {
            return run_.working ? cells[i] > off : cells[i] <= off;
        };
        const Value bound = run_.limit.bound;
        for (Value i = std::ssize(history_); i < std::ssize(cells); ++i) {
            std::vector<Atom> broken_off;  // one of the days before i is not in the run
            for (Value length = 1; length <= std::min(bound, i); ++length) {
                broken_off.push_back(!in_run(i - length));
                if (run_.limit.is_most || length == bound || length == i) continue;
                std::vector<Atom> other_length = broken_off;
                other_length.insert(other_length.end(), {in_run(i), in_run(i - length - 1)});
                ledger.want(std::move(other_length), bound - length);
            }
            broken_off.push_back(!in_run(i));
            if (run_.limit.is_most && i >= bound) ledger.want(std::move(broken_off), 1);
        }
    }

private:
    Run run_;
    Line history_;
};

class SuccessionMeasure final : public Measure {
public:
    SuccessionMeasure(Duty first, std::vector<Duty> seconds)
        : first_(first), seconds_(std::move(seconds)) {}

    void for_each_excess(std::size_t cells, const Visit& visit) const override {
        const auto step = [this](int is_after, Value duty) {
            return Step{duty == first_ ? 1 : 0,
                        is_after != 0 ? std::ranges::count(seconds_, duty) : 0};
        };
        visit({{step}, 0, cells, 1, 0});
    }

    void encode(std::span<const Var> cells, Ledger& ledger) const override {
        for (std::size_t i = 1; i < cells.size(); ++i) {
            for (const Duty second : seconds_)
                ledger.want({cells[i - 1] != first_, cells[i] != second}, 1);
        }
    }

private:
    Duty first_;
    std::vector<Duty> seconds_;
};

class TieMeasure final : public Measure {
public:
    TieMeasure(const Tie& tie, int duties)
        : together_(tie.kind == Kind::always_with),
          people_(1 + tie.others.size()),
          duties_(duties) {}

    void for_each_excess(std::size_t cells, const Visit& visit) const override {
        // Two who are kept apart add up to at most 1. One who needs others, less those, is at most
        // 0.
        std::vector<Value> factors(people_, together_ ? -1 : 1);
        factors[0] = 1;
        for (Duty shift = 1; shift < duties_; ++shift) {
            const auto step = [shift](int, Value duty) { return Step{0, duty == shift ? 1 : 0}; };
            const CountingAutomaton present{.step = step, .has_states = false};
            for (std::size_t first = 0; first < cells; first += people_)
                visit({present, first, people_, 1, together_ ? 0 : 1, 1, factors});
        }
    }

    void encode(std::span<const Var> cells, Ledger& ledger) const override {
        for (std::size_t i = 0; i < cells.size(); i += people_) {
            for (Duty shift = 1; shift < duties_; ++shift) {
                std::vector<Atom> atoms{cells[i] != shift};
                for (const Var other : cells.subspan(i + 1, people_ - 1))
                    atoms.push_back(together_ ? other == shift : other != shift);
                ledger.want(std::move(atoms), 1);
            }
        }
    }

private:
    bool together_;
    std::size_t people_;
    int duties_;
};

/// The scope is the cells, and then the violation.
class ViolationRule final : public ExcessRule {
public:
    ViolationRule(Var units, SharedMeasure measure, Vars cells)
        : ExcessRule(joined(std::move(cells), {units})), measure_(std::move(measure)) {}

    void for_each_excess(const Measure::Visit& visit) const override {
        measure_->for_each_excess(scope().size() - 1, visit);
    }
    [[nodiscard]] std::string kind() const override { return "roster rule"; }

    void post(Engine& engine) const override {
        const Var units = scope().back();
        Ledger ledger(engine, units.is_constant());
        measure_->encode(std::span(scope()).first(scope().size() - 1), ledger);
        if (!units.is_constant()) engine.post(ledger.total() == units);
    }

private:
    SharedMeasure measure_;
};

}  // namespace

SharedMeasure total_measure(std::vector<Value> amounts, Limit limit) {
    return std::make_shared<const TotalMeasure>(std::move(amounts), limit);
}

SharedMeasure weekend_measure(Limit limit) { return std::make_shared<const WeekendMeasure>(limit); }

SharedMeasure run_measure(Run run, Line history) {
    return std::make_shared<const RunMeasure>(run, std::move(history));
}

SharedMeasure succession_measure(Duty first, std::vector<Duty> seconds) {
    return std::make_shared<const SuccessionMeasure>(first, std::move(seconds));
}

SharedMeasure tie_measure(const Tie& tie, int duties) {
    return std::make_shared<const TieMeasure>(tie, duties);
}

Constraint is_violation(Var units, SharedMeasure measure, Vars cells) {
    cells.reserve(cells.size() + 1);
    return make_constraint<ViolationRule>(units, std::move(measure), std::move(cells));
}

}  // namespace bezzel::roster
