#include <cmath>

#include <bezzel/solvers/lp/proof.hpp>

namespace bezzel::lp {

namespace {

constexpr int none = -1;

}  // namespace

MeasuredRow::MeasuredRow(const Program& program, Row row)
    : Row(std::move(row)), magnitude(program.magnitude(*this)) {
    for (const Entry& entry : entries)
        largest = std::max(largest, std::abs(static_cast<double>(entry.coefficient)));
}

const Row& RowSum::of(std::span<Part> parts, double largest) {
    // Rounding at most doubles a multiplier, which leaves both totals well within their types.
    double coefficients = 0;
    double magnitudes = 0;
    int columns = 0;
    for (const Part& part : parts) {
        coefficients += std::abs(part.multiplier) * std::max(part.row->largest, 1.0);
        magnitudes += std::abs(part.multiplier) * part.row->magnitude;
        if (!part.row->entries.empty())
            columns = std::max(columns, part.row->entries.back().column + 1);
    }
    sum_.entries.clear();
    sum_.bound = 0;
    const double room = std::min(largest / coefficients, safe_magnitude / magnitudes);
    if (!std::isnormal(room) || !std::isfinite(coefficients + magnitudes)) return sum_;
    const double scale = std::ldexp(1, std::ilogb(room));

    if (columns > std::ssize(by_column_)) by_column_.resize(columns);
    for (Part& part : parts) {
        part.whole = std::llround(part.multiplier * scale);
        if (part.whole == 0) continue;
        sum_.bound += part.whole * part.row->bound;
        for (const auto [column, coefficient] : part.row->entries)
            by_column_[column] += part.whole * coefficient;
    }
    for (int column = 0; column < columns; ++column) {
        if (by_column_[column] != 0)
            sum_.entries.push_back({column, std::exchange(by_column_[column], 0)});
    }
    return sum_;
}

bool Proofs::propagate(Store& store, const Row& sum, Wide cost_weight, Var cost,
                       std::span<const Interval> bounds) {
    Wide least = -sum.bound;  // of `cost_weight * cost`
    for (const auto [column, coefficient] : sum.entries)
        least += Wide{coefficient} * (coefficient > 0 ? bounds[column].min : bounds[column].max);
    const Wide slack = cost_weight * store.max(cost) - least;
    bool recorded = false;
    const auto because = [&](int column, Value weight, Value from, Value steps) {
        if (store.level() == 0) return Lazy{};
        if (!std::exchange(recorded, true))
            record_proof(store, sum, cost_weight, cost, bounds, slack);
        return record(store, {proof_count_ - 1, column, weight, from, steps});
    };
    if (slack < 0) return store.fail(because(none, 0, 0, 0));

    for (const auto [number, coefficient] : sum.entries) {
        const auto [min, max] = bounds[number];
        const Value weight = std::abs(coefficient);
        if (Wide{weight} * (max - min) <= slack) continue;
        const Column& column = program_.columns[number];
        if (column.kind == Column::Kind::auxiliary) continue;
        const auto steps = static_cast<Value>(slack / weight);
        const Atom atom =
            coefficient > 0 ? column.at_most(min + steps) : column.at_least(max - steps);
        if (!store.enforce(atom, because(number, weight, coefficient > 0 ? min : -max, steps)))
            return false;
    }
    return store.level() > 0 || cost_weight == 0 ||
           store.set_min(cost, clamped(-floor_div(-least, cost_weight)));
}

void Proofs::record_proof(Store& store, const Row& sum, Wide cost_weight, Var cost,
                          std::span<const Interval> bounds, Wide slack) {
    if (proof_count_ == proofs_.size()) proofs_.emplace_back();
    Proof& proof = proofs_[proof_count_];
    store.set(proof_count_, proof_count_ + 1);
    proof.slack = slack;
    proof.sorted = false;
    proof.premises.clear();
    const auto add_bound = [&](Var x, Value min, Wide weight, int column) {
        const Value rise = min - store.root_min(x);
        if (rise > 0) proof.premises.push_back({weight * rise, weight, x >= min, column});
    };
    for (const auto [number, coefficient] : sum.entries) {
        const Column& column = program_.columns[number];
        const auto [min, max] = bounds[number];
        if (coefficient > 0 ? min == column.root.min : max == column.root.max) continue;
        const Value weight = std::abs(coefficient);
        if (column.kind == Column::Kind::indicator) {
            proof.premises.push_back(
                {weight, 0, coefficient > 0 ? column.atom : !column.atom, number});
        } else {
            add_bound(coefficient > 0 ? column.var() : -column.var(), coefficient > 0 ? min : -max,
                      weight, number);
        }
    }
    if (cost_weight > 0) add_bound(-cost, store.min(-cost), cost_weight, none - 1);
    store.spend(sum.entries.size() / 8);
}

Lazy Proofs::record(Store& store, Inference inference) {
    inferences_.resize(inference_count_);
    inferences_.push_back(inference);
    store.set(inference_count_, inference_count_ + 1);
    return {inference_count_ - 1};
}

/// What the inference has to spare goes on leaving out the premises that add the least.
void Proofs::explain(const Past& past, Atom wanted, std::uint64_t data, Reason& reason) {
    const Inference& inference = inferences_[data];
    Proof& proof = proofs_[inference.proof];
    if (!std::exchange(proof.sorted, true)) {
        std::ranges::sort(proof.premises, {},
                          [](const Premise& p) { return std::pair(p.rise, p.column); });
        past.spend(proof.premises.size());
    }
    Wide spare = -proof.slack - 1;
    if (inference.column != none) {
        Value too_many = inference.steps + 1;
        if (program_.columns[inference.column].kind == Column::Kind::variable)
            too_many = std::max(too_many, 1 - wanted.value - inference.from);
        spare += Wide{inference.weight} * too_many;
    }
    for (const Premise& premise : proof.premises) {
        if (premise.column == inference.column) continue;
        if (premise.rise <= spare) {
            spare -= premise.rise;
            continue;
        }
        Atom atom = premise.atom;
        if (premise.step > 0 && premise.step <= spare) {
            atom.value -= static_cast<Value>(spare / premise.step);
            spare %= premise.step;
        }
        reason.add(atom);
    }
}

}  // namespace bezzel::lp
