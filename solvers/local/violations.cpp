#include <map>

#include <bezzel/csp/constraints/kinds.hpp>
#include <bezzel/solvers/local/violations.hpp>

namespace bezzel::local {

namespace {

/// Keeps a sum over many pairs of long tasks from overflowing.
constexpr Value capped(Wide amount) { return static_cast<Value>(std::min<Wide>(amount, 1 << 30)); }

/// The sum of `clash(values, a, b)` over all pairs of items, each of which has `width` positions,
/// and of `clash(values, a, a)` for what is wrong with one item alone.
Violation over_pairs(std::size_t items, std::size_t width, auto clash) {
    const auto with = [clash](Tuple values, std::size_t a, std::size_t end) {
        Value total = 0;
        for (std::size_t b = 0; b < end; ++b) total += clash(values, a, b);
        return total;
    };
    return {[=](Tuple values) {
                Value total = 0;
                for (std::size_t a = 0; a < items; ++a) total += with(values, a, a + 1);
                return total;
            },
            [=](Tuple values, std::size_t position) {
                return position < items * width ? with(values, position / width, items) : 0;
            },
            items};
}

Violation of_all_different(const AllDifferentFields& rule) {
    return over_pairs(rule.scope().size(), 1,
                      [except = rule.except](Tuple values, std::size_t a, std::size_t b) -> Value {
                          return a != b && values[a] == values[b] && values[a] != except ? 1 : 0;
                      });
}

/// A task of a Resource, from the values of its scope.
struct TaskAt {
    static constexpr std::size_t width = 4;
    TaskAt(Tuple values, std::size_t task)
        : start(values[width * task]),
          end(start + values[width * task + 1]),
          demand(values[width * task + 3]),
          present(values[width * task + 2] != 0) {}

    Value start, end, demand;
    bool present;
};

/// For each two tasks, how far one must move to clear the other.
Violation of_no_overlap(const Resource& rule) {
    const bool strict = rule.tag() == RuleKind::no_overlap_strict;
    return over_pairs(
        rule.tasks().size(), TaskAt::width,
        [strict](Tuple values, std::size_t i, std::size_t j) -> Value {
            const TaskAt a(values, i), b(values, j);
            if (!a.present || !b.present) return 0;
            if (i == j) return a.end < a.start ? 1 : 0;
            if (!strict && (a.end == a.start || b.end == b.start)) return 0;
            return capped(std::max<Value>(std::min(a.end - b.start, b.end - a.start), 0));
        });
}

/// The area above the capacity within `window`, without the task `left_out`.
Value overload(Tuple values, Interval window, std::size_t left_out) {
    thread_local std::vector<std::pair<Value, Value>> changes;
    changes.clear();
    for (std::size_t i = 0; i < values.size() / TaskAt::width; ++i) {
        const TaskAt task(values, i);
        const Value start = std::max(task.start, window.min), end = std::min(task.end, window.max);
        if (i == left_out || !task.present || start >= end || task.demand <= 0) continue;
        changes.emplace_back(start, task.demand);
        changes.emplace_back(end, -task.demand);
    }
    std::ranges::sort(changes);
    std::uint64_t area = 0;  // it may wrap round, which only misleads the search
    Value excess = -std::max<Value>(values.back(), 0), since = 0;
    for (const auto& [time, change] : changes) {
        if (excess > 0)
            area += static_cast<std::uint64_t>(excess) * static_cast<std::uint64_t>(time - since);
        excess += change;
        since = time;
    }
    return static_cast<Value>(area % max_value);
}

Violation of_cumulative(const Resource& rule) {
    const std::size_t tasks = rule.tasks().size();
    const auto is_absurd = [](const TaskAt& task) -> Value {
        return task.present && (task.end < task.start || task.demand < 0) ? 1 : 0;
    };
    const auto whole = [=](Tuple values) {
        Value total = overload(values, {-4 * max_value, 4 * max_value}, tasks);
        for (std::size_t i = 0; i < tasks; ++i) total += is_absurd(TaskAt(values, i));
        return total + (values.back() < 0 ? 1 : 0);
    };
    const auto share = [=](Tuple values, std::size_t position) {
        const std::size_t i = position / TaskAt::width;
        if (i == tasks) return whole(values);
        const TaskAt task(values, i);
        if (!task.present) return Value{0};
        return is_absurd(task) + overload(values, {task.start, task.end}, tasks) -
               overload(values, {task.start, task.end}, i);
    };
    return {whole, share, 4 * tasks};
}

/// The nodes that the longest cycle leaves out, and those that nothing leads to.
Violation of_circuit(const Rule& rule) {
    const auto whole = [full = rule.tag() == RuleKind::circuit](Tuple next) {
        thread_local std::vector<Value> reached_at;
        thread_local std::vector<bool> is_entered;
        const Value size = std::ssize(next);
        reached_at.assign(size, 0);
        is_entered.assign(size, false);
        Value clock = 0, longest = 0, loops = 0;
        for (Value first = 0; first < size; ++first) {
            const Value began = clock;
            Value node = first;
            for (; node >= 0 && node < size && reached_at[node] == 0; node = next[node])
                reached_at[node] = ++clock;
            if (node < 0 || node >= size) continue;
            const Value length = reached_at[node] > began ? clock + 1 - reached_at[node] : 0;
            if (length == 1) ++loops;
            if (length > 1) longest = std::max(longest, length);
        }
        for (const Value node : next) {
            if (node >= 0 && node < size) is_entered[node] = true;
        }
        return size - longest - (full ? 0 : loops) + std::ranges::count(is_entered, false);
    };
    return {whole, nullptr, 4 * rule.scope().size()};
}

/// The positions that are not pointed back to. A pair that agrees mends two.
Violation of_inverse(const TwoListsFields& rule) {
    const auto agrees = [size = rule.split](Tuple values, std::size_t position) {
        const Value target = values[position];
        if (target < 0 || target >= static_cast<Value>(size)) return false;
        return position < size ? values[size + target] == static_cast<Value>(position)
                               : values[target] == static_cast<Value>(position - size);
    };
    const auto whole = [agrees](Tuple values) {
        Value total = 0;
        for (std::size_t i = 0; i < values.size(); ++i) total += agrees(values, i) ? 0 : 1;
        return total;
    };
    return {whole, [agrees](Tuple values, std::size_t i) { return agrees(values, i) ? -2 : 0; }, 2};
}

/// The items that beat the one at the index.
Value beaten_by(Tuple values) {
    const Value items = std::ssize(values) - 1, index = values.back();
    if (index < 0 || index >= items) return items + 1;
    Value total = 0;
    for (Value i = 0; i < items; ++i)
        total += values[i] > values[index] || (i < index && values[i] == values[index]) ? 1 : 0;
    return total;
}

/// The fewest positions in which a row differs. A long table says only whether it is broken.
Violation of_table(const Constraint& constraint) {
    const auto whole = [constraint](Tuple values) -> Value {
        if (constraint->check(values)) return 0;
        Value fewest = std::ssize(values) + 1;
        for (const std::vector<Value>& row : *constraint->as<TableFields>().rows) {
            Value differences = 0;
            for (std::size_t i = 0; i < row.size() && differences < fewest; ++i)
                differences += row[i] != values[i] ? 1 : 0;
            if ((fewest = std::min(fewest, differences)) == 1) break;
        }
        return fewest;
    };
    return {whole, nullptr, 8 + constraint->as<TableFields>().rows->size()};
}

/// The fewest symbols that must change for the word to be accepted.
Violation of_regular(const RegularFields& rule) {
    Automaton dense = rule.automaton;
    std::map<int, int> numbers;
    const auto renumber = [&](int& state) {
        state = numbers.try_emplace(state, numbers.size()).first->second;
    };
    renumber(dense.start);
    for (int& state : dense.accepting) renumber(state);
    for (Automaton::Transition& one : dense.transitions) renumber(one.from), renumber(one.to);
    const auto whole = [dense, states = numbers.size()](Tuple word) {
        thread_local std::vector<Value> now, next;
        const Value hopeless = std::ssize(word) + 1;
        now.assign(states, hopeless);
        now[dense.start] = 0;
        for (const Value symbol : word) {
            next.assign(states, hopeless);
            for (const auto& [from, on, to] : dense.transitions)
                next[to] = std::min(next[to], now[from] + (on == symbol ? 0 : 1));
            now.swap(next);
        }
        Value fewest = hopeless;
        for (const int state : dense.accepting) fewest = std::min(fewest, now[state]);
        return fewest;
    };
    return {whole, nullptr, rule.scope().size() * (4 + dense.transitions.size()) / 2};
}

}  // namespace

Violation violation_of(const Constraint& constraint) {
    constexpr std::size_t longest_table = 256;
    const Rule& rule = *constraint;
    switch (rule.tag()) {
        case RuleKind::all_different: return of_all_different(rule.as<AllDifferentFields>());
        case RuleKind::no_overlap:
        case RuleKind::no_overlap_strict: return of_no_overlap(rule.as<Resource>());
        case RuleKind::cumulative: return of_cumulative(rule.as<Resource>());
        case RuleKind::circuit:
        case RuleKind::subcircuit: return of_circuit(rule);
        case RuleKind::inverse: return of_inverse(rule.as<TwoListsFields>());
        case RuleKind::arg_max: return {beaten_by, nullptr, rule.scope().size()};
        case RuleKind::regular: return of_regular(rule.as<RegularFields>());
        case RuleKind::table: {
            const auto& table = rule.as<TableFields>();
            if (table.allowed && table.rows->size() <= longest_table) return of_table(constraint);
            break;
        }
        default: break;
    }
    return {[constraint](Tuple values) { return constraint->check(values) ? 0 : 1; }, nullptr,
            8 + rule.scope().size()};
}

}  // namespace bezzel::local
