#include <bezzel/solvers/pricing/unrolling.hpp>

namespace bezzel::pricing {

namespace {

class Unroller {
public:
    Unroller(Expressions& expressions, const CountingAutomaton& automaton,
             const std::function<Value(int)>& at_end)
        : expressions_(expressions), automaton_(automaton), at_end_(at_end) {}

    std::optional<Affine> run(std::span<const Affine> word) {
        Diagram diagram;
        int states = state_lists_.number_of({automaton_.start});
        std::vector<Value> key, last_key;
        for (std::size_t known = 0; !word.empty();) {
            int cell = -1;
            const std::span<const Affine> letters = word.first(letters_of_next_cell(word, cell));
            word = word.subspan(letters.size());
            if (cell < 0) return Affine{{}, total_of_constants(letters)};
            if (!expressions_.is_cell(cell) ||
                (!diagram.cells.empty() && cell < diagram.cells.back()))
                return std::nullopt;
            key.assign({states, word.empty() ? 1 : 0});
            for (const auto& [operand, constant] : letters)
                key.insert(key.end(), {operand.coefficient, operand.table, constant});
            if (key != last_key) known = keys_.number_of(key);
            std::swap(key, last_key);
            if (known == made_.size())
                made_.push_back(make_layer(states, cell, letters, word.empty()));
            diagram.cells.push_back(cell);
            diagram.layers.push_back(made_[known].layer);
            states = made_[known].states_after;
            if (std::ssize(state_lists_[states]) > most_states) return std::nullopt;
        }
        if (diagram.cells.empty()) return Affine{{}, total_of_constants({})};
        return expressions_.path(std::move(diagram));
    }

private:
    static constexpr int most_states = 4096;
    struct Made {
        int layer, states_after;
    };

    /// Constants go with the cell beside them.
    static std::size_t letters_of_next_cell(std::span<const Affine> word, int& cell) {
        std::size_t count = 0;
        for (; count < word.size(); ++count) {
            if (word[count].is_constant()) continue;
            if (cell >= 0 && cell != word[count].operand.node) break;
            cell = word[count].operand.node;
        }
        return count;
    }

    [[nodiscard]] CountingAutomaton::Step read(int state, std::span<const Affine> letters,
                                               int symbol) const {
        Value total = 0;
        for (const auto& [operand, constant] : letters) {
            const Value entry =
                operand.coefficient == 0 ? 0 : expressions_.table(operand.table)[symbol];
            const auto [next, amount] =
                automaton_.step(state, operand.coefficient * entry + constant);
            state = next;
            total = checked(total + amount);
        }
        return {state, total};
    }

    [[nodiscard]] Value total_of_constants(std::span<const Affine> letters) const {
        const auto [state, total] = read(automaton_.start, letters, 0);
        return total + at_end_(state);
    }

    Made make_layer(int states, int cell, std::span<const Affine> letters, bool is_last) {
        std::vector<Arc> arcs;
        std::vector<int> reached;
        for (const int state : state_lists_[states]) {
            for (int symbol = 0; symbol < expressions_.symbols(cell); ++symbol) {
                const auto [next, amount] = read(state, letters, symbol);
                arcs.push_back(is_last ? Arc{0, amount + at_end_(next)} : Arc{next, amount});
                reached.push_back(static_cast<int>(arcs.back().next));
            }
        }
        std::ranges::sort(reached);
        reached.erase(std::unique(reached.begin(), reached.end()), reached.end());
        for (Arc& arc : arcs)
            arc.next = std::ranges::lower_bound(reached, arc.next) - reached.begin();
        return {expressions_.layers().add(std::move(arcs), expressions_.symbols(cell)),
                state_lists_.number_of(reached)};
    }

    Expressions& expressions_;
    const CountingAutomaton& automaton_;
    const std::function<Value(int)>& at_end_;
    Interner<int> state_lists_;  // the automaton's own numbers for the states of a layer
    Interner<Value> keys_;
    std::vector<Made> made_;  // by key
};

}  // namespace

std::optional<Affine> unroll(Expressions& expressions, const CountingAutomaton& automaton,
                             std::span<const Affine> word,
                             const std::function<Value(int)>& at_end) {
    return Unroller(expressions, automaton, at_end).run(word);
}

std::optional<Affine> add_up(Expressions& expressions, const CountingAutomaton& automaton,
                             std::span<const Affine> word, std::span<const Value> factors) {
    const auto amount_of = [&](Value symbol) {
        return automaton.step(automaton.start, symbol).amount;
    };
    std::vector<Operand> operands;
    Value constant = 0;
    Affine last, amount{{}, 0};  // letters mostly differ only in their cells
    for (std::size_t i = 0; i < word.size(); ++i) {
        const auto [coefficient, cell, table] = word[i].operand;
        if (word[i].is_constant()) {
            amount = {{}, amount_of(word[i].constant)};
        } else if (!expressions.is_cell(cell)) {
            return std::nullopt;
        } else if (coefficient != last.operand.coefficient || table != last.operand.table ||
                   word[i].constant != last.constant) {
            std::vector<Value> values = expressions.table(table);
            for (Value& value : values) value = amount_of(coefficient * value + word[i].constant);
            amount = expressions.lookup(cell, std::move(values));
        }
        last = word[i];
        amount.operand.node = cell;
        const Affine part = factors.empty() ? amount : amount.scaled(factors[i]);
        operands.push_back(part.operand);
        constant = checked(constant + part.constant);
    }
    return expressions.sum(std::move(operands), constant);
}

/// A state here is a set of the automaton's. A symbol that leads nowhere is a fault.
std::optional<Affine> count_faults(Expressions& expressions, const Automaton& automaton,
                                   std::span<const Affine> word) {
    Interner<int> sets;
    const auto step = [&](int set, Value symbol) -> CountingAutomaton::Step {
        std::vector<int> reached;
        for (const int state : sets[set]) {
            auto exit = std::ranges::lower_bound(automaton.transitions, state, {},
                                                 &Automaton::Transition::from);
            for (; exit != automaton.transitions.end() && exit->from == state; ++exit) {
                if (exit->symbol == symbol) reached.push_back(exit->to);
            }
        }
        if (reached.empty()) return {set, 1};
        std::ranges::sort(reached);
        reached.erase(std::unique(reached.begin(), reached.end()), reached.end());
        return {sets.number_of(reached), 0};
    };
    return unroll(expressions, {step, sets.number_of({automaton.start})}, word, [&](int set) {
        return std::ranges::find_first_of(sets[set], automaton.accepting) == sets[set].end() ? 1
                                                                                             : 0;
    });
}

std::optional<Affine> total_cost(Expressions& expressions, const Automaton& automaton,
                                 std::span<const Value> costs, std::span<const Affine> word) {
    const auto source = [](const Automaton::Transition& one) {
        return std::pair(one.from, one.symbol);
    };
    const auto step = [&](int state, Value symbol) -> CountingAutomaton::Step {
        const auto& all = automaton.transitions;
        const auto taken = std::ranges::lower_bound(all, std::pair(state, symbol), {}, source);
        if (taken == all.end() || source(*taken) != std::pair(state, symbol)) return {state, 0};
        return {taken->to, costs[taken - all.begin()]};
    };
    return unroll(expressions, {step, automaton.start}, word, [](int) { return 0; });
}

}  // namespace bezzel::pricing
