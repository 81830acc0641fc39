// A helper variable holds the position at which each value first occurs, and these positions
// ascend. Their bounds say "it has occurred by now", which gives learning short clauses.

#include <unordered_map>

#include <bezzel/csp/constraints/kinds.hpp>
#include <bezzel/csp/constraints/value_precedence.hpp>
#include <bezzel/csp/engine.hpp>

namespace bezzel {

namespace {

class ValuePrecedence final : public ValuePrecedenceFields {
public:
    ValuePrecedence(Vars vars, std::vector<Value> chain) : ValuePrecedenceFields(std::move(vars)) {
        for (const Value value : chain) checked(value);
        values = std::move(chain);
    }

    [[nodiscard]] bool check(Tuple tuple) const override {
        std::unordered_map<Value, Value> first_of;
        for (Value i = 0; i < std::ssize(tuple); ++i) first_of.try_emplace(tuple[i], i);
        Value previous = -1;
        for (std::size_t rank = 0; rank < values.size(); ++rank) {
            const Value first = first_of.try_emplace(values[rank], nowhere(rank)).first->second;
            if (first < std::ssize(tuple) && first <= previous) return false;
            previous = first;
        }
        return true;
    }
    [[nodiscard]] std::string kind() const override { return "value_precedence"; }

    void post(Engine& engine) const override {
        Var previous = -1;
        for (std::size_t rank = 0; rank < values.size() && engine.store().keep_going(); ++rank) {
            const Var first = post_first_position(engine, rank, engine.store().min(previous) + 1);
            engine.post(previous < first);
            previous = first;
        }
    }

private:
    /// The position of a value that does not occur. These too ascend.
    [[nodiscard]] Value nowhere(std::size_t rank) const {
        return static_cast<Value>(scope().size() + rank);
    }

    Var post_first_position(Engine& engine, std::size_t rank, Value earliest) const {
        const Value value = values[rank];
        std::vector<Value> positions;
        bool is_certain = false;
        for (Value i = 0; i < std::ssize(scope()) && !is_certain; ++i) {
            if (i < earliest) {
                engine.add_clause({scope()[i] != value});
            } else if (engine.store().contains(scope()[i], value)) {
                positions.push_back(i);
                is_certain = engine.store().fixed(scope()[i]);
            }
        }
        std::vector<Value> domain = positions;
        if (!is_certain) domain.push_back(nowhere(rank));
        const Var first = engine.new_var(Domain::of(domain));
        for (const Value i : positions) {
            engine.add_clause({scope()[i] != value, first <= i});
            engine.add_clause({scope()[i] == value, first != i});
        }
        return first;
    }
};

}  // namespace

Constraint value_precedence(Vars vars, std::vector<Value> values) {
    return make_constraint<ValuePrecedence>(std::move(vars), std::move(values));
}

}  // namespace bezzel
