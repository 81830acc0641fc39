#include <numeric>

#include <bezzel/solvers/local/evaluator.hpp>

namespace bezzel {

namespace {

Value violation_of(Relation relation, Value total) {
    if (relation == Relation::at_most) return std::max<Value>(total, 0);
    if (relation == Relation::equal) return std::abs(total);
    return total == 0 ? 1 : 0;
}

int bucket_for(const Dataflow::Histogram& histogram, Value value) {
    return histogram.buckets[value - histogram.first_value];
}

}  // namespace

Evaluator::Evaluator(const Dataflow& flow) : flow_(flow) {
    list_readers();
    for (const Dataflow::Cell& cell : flow.cells)
        states_.push_back({.kind = cell.kind, .relation = cell.relation});
    for (int i = 0; i < std::ssize(states_); ++i) {
        const Dataflow::Cell& cell = flow.cells[i];
        State& state = states_[i];
        if (cell.kind == Dataflow::Kind::input) state.total = cell.range.min;
        if (cell.kind == Dataflow::Kind::largest) state.total = cell.range.max;
        if (cell.kind == Dataflow::Kind::sum || cell.kind == Dataflow::Kind::test ||
            cell.kind == Dataflow::Kind::demand) {
            state.total = cell.form.constant;
            for (const auto& [coefficient, term] : cell.form.terms)
                state.total += coefficient * value(term);
        }
        if (cell.kind == Dataflow::Kind::demand) {
            settle_demand(i);
            continue;
        }
        state.value = evaluate(i);
        for (std::size_t r = first_reader_[i]; r < first_reader_[i + 1]; ++r) {
            const auto [weight, reader] = readers_[r];
            const int bucket = reader < 0 ? bucket_for(flow.histograms[~reader], state.value) : 0;
            if (bucket != 0) states_[bucket].total += weight;
        }
    }
}

void Evaluator::list_readers() {
    const auto for_each_reading = [&](auto visit) {
        for (int i = 0; i < std::ssize(flow_.cells); ++i) {
            for (const auto& [coefficient, cell] : flow_.cells[i].form.terms)
                visit(cell, Reader{coefficient, i});
        }
        for (int i = 0; i < std::ssize(flow_.histograms); ++i) {
            for (const auto& [weight, cell] : flow_.histograms[i].sources)
                visit(cell, Reader{weight, ~i});
        }
    };
    first_reader_.resize(flow_.cells.size() + 1);
    for_each_reading([&](int cell, Reader) { ++first_reader_[cell]; });
    std::partial_sum(first_reader_.begin(), first_reader_.end(), first_reader_.begin());
    readers_.resize(first_reader_.back());
    for_each_reading([&](int cell, Reader reader) { readers_[--first_reader_[cell]] = reader; });
}

/// Its total is a ceiling, which is mostly reached early on.
Value Evaluator::largest_argument_of(int cell) {
    Value largest = -4 * max_value;
    for (const auto& term : flow_.cells[cell].form.terms) {
        ++effort_;
        largest = std::max(largest, value(term.second));
        if (largest == states_[cell].total) break;
    }
    return states_[cell].total = largest;
}

Value Evaluator::call(const Dataflow::Cell& cell) {
    arguments_.clear();
    for (const auto& term : cell.form.terms) arguments_.push_back(value(term.second));
    effort_ += 4 + arguments_.size();
    const Call& call = *flow_.calls[cell.subject];
    if (call.statement) return (*call.statement)->check(arguments_) ? 1 : 0;
    return call.function->value(arguments_).value_or(cell.range.min);
}

inline Value Evaluator::evaluate(int cell) {
    const State& state = states_[cell];
    switch (state.kind) {
        case Dataflow::Kind::test: return violation_of(state.relation, state.total) == 0 ? 1 : 0;
        case Dataflow::Kind::largest: return largest_argument_of(cell);
        case Dataflow::Kind::call: return call(flow_.cells[cell]);
        case Dataflow::Kind::element: {
            const auto& terms = flow_.cells[cell].form.terms;
            return value(
                terms[std::clamp<Value>(value(terms.back().second), 0, std::ssize(terms) - 2)]
                    .second);
        }
        default: return state.total;
    }
}

inline void Evaluator::enqueue(int cell) {
    if (std::exchange(states_[cell].place, 0) < 0) queue_.push_back(cell);
}

inline void Evaluator::settle_demand(int demand) {
    State& state = states_[demand];
    const Value violation = violation_of(state.relation, state.total);
    if (violation == state.value) return;
    const double hurt = state.weight * static_cast<double>(violation - state.value);
    penalty_ += hurt;
    if (hurt > worst_hurt_) std::tie(worst_hurt_, most_hurt_) = std::pair(hurt, demand);
    if (state.value == 0) {
        state.place = static_cast<int>(broken_.size());
        broken_.push_back(demand);
    } else if (violation == 0) {
        states_[broken_.back()].place = state.place;
        broken_[state.place] = broken_.back();
        broken_.pop_back();
        if (broken_.empty()) penalty_ = 0;  // sheds what rounding has left
    }
    state.value = violation;
}

inline void Evaluator::add_to(int cell, Value change) {
    states_[cell].total += change;
    states_[cell].kind == Dataflow::Kind::demand ? settle_demand(cell) : enqueue(cell);
}

inline void Evaluator::publish(int cell, Value value) {
    const Value old = std::exchange(states_[cell].value, value);
    if (value == old) return;
    const std::span readers(readers_.data() + first_reader_[cell],
                            readers_.data() + first_reader_[cell + 1]);
    effort_ += 2 + readers.size();
    for (const auto [coefficient, reader] : readers) {
        if (reader < 0) {
            const Dataflow::Histogram& histogram = flow_.histograms[~reader];
            if (const int bucket = bucket_for(histogram, old)) add_to(bucket, -coefficient);
            if (const int bucket = bucket_for(histogram, value)) add_to(bucket, coefficient);
        } else if (State& state = states_[reader]; state.kind < Dataflow::Kind::largest) {
            add_to(reader, coefficient * (value - old));
        } else if (state.kind != Dataflow::Kind::largest) {
            enqueue(reader);
        } else if (std::max(old, value) >= state.total) {
            state.total = std::max(state.total, value);
            enqueue(reader);
        }
    }
}

void Evaluator::set(int input, Value value) {
    worst_hurt_ = 0;
    most_hurt_ = 0;
    publish(input, value);
    for (std::size_t next = 0; next < queue_.size(); ++next) {  // NOLINT(*loop-convert): it grows
        const int cell = queue_[next];
        states_[cell].place = -1;
        publish(cell, evaluate(cell));
    }
    queue_.clear();
}

void Evaluator::set_weight(int demand, double weight) {
    penalty_ += (weight - states_[demand].weight) * static_cast<double>(value(demand));
    states_[demand].weight = weight;
}

}  // namespace bezzel
