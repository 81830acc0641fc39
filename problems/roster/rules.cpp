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

class TotalMeasure final : public Measure {
public:
    TotalMeasure(std::vector<Value> amounts, Limit limit)
        : amounts_(std::move(amounts)), limit_(limit) {}

    [[nodiscard]] Value violation(Tuple duties) const override {
        Value total = 0;
        for (const Value duty : duties) total += amounts_[duty];
        return limit_.violation(total);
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

    [[nodiscard]] Value violation(Tuple duties) const override {
        Value worked = 0;
        for (std::size_t i = 0; i < duties.size(); i += 2)
            worked += duties[i] != off || duties[i + 1] != off ? 1 : 0;
        return limit_.violation(worked);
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
    RunMeasure(Run run, int past) : run_(run), past_(past) {}

    [[nodiscard]] Value violation(Tuple duties) const override {
        Value units = 0;
        for (int i = 0, length = 0; i < std::ssize(duties); ++i) {
            const bool in_run = (duties[i] != off) == run_.working;
            if (i >= past_ && run_.limit.is_most && in_run && length >= run_.limit.bound) ++units;
            if (i >= past_ && !run_.limit.is_most && !in_run && length > 0 && length < i)
                units += run_.limit.violation(length);
            length = in_run ? length + 1 : 0;
        }
        return units;
    }

    void encode(std::span<const Var> cells, Ledger& ledger) const override {
        const auto in_run = [&](Value i) {
            return run_.working ? cells[i] > off : cells[i] <= off;
        };
        const Value bound = run_.limit.bound;
        for (Value i = past_; i < std::ssize(cells); ++i) {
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
    int past_;
};

class SuccessionMeasure final : public Measure {
public:
    SuccessionMeasure(Duty first, std::vector<Duty> seconds)
        : first_(first), seconds_(std::move(seconds)) {}

    [[nodiscard]] Value violation(Tuple duties) const override {
        Value units = 0;
        for (std::size_t i = 1; i < duties.size(); ++i) {
            if (duties[i - 1] == first_) units += std::ranges::count(seconds_, duties[i]);
        }
        return units;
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

    [[nodiscard]] Value violation(Tuple duties) const override {
        Value units = 0;
        for (std::size_t i = 0; i < duties.size(); i += people_) {
            const bool shared =
                std::ranges::count(duties.subspan(i + 1, people_ - 1), duties[i]) > 0;
            if (duties[i] != off && shared != together_) ++units;
        }
        return units;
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
class ViolationRule final : public Rule {
public:
    ViolationRule(Var units, SharedMeasure measure, Vars cells)
        : Rule(joined(std::move(cells), {units})), measure_(std::move(measure)) {}

    [[nodiscard]] bool check(Tuple values) const override {
        return measure_->violation(values.first(values.size() - 1)) == values.back();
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

SharedMeasure run_measure(Run run, int past) {
    return std::make_shared<const RunMeasure>(run, past);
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
