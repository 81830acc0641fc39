#include <bezzel/solvers/local/blame.hpp>

namespace bezzel {

namespace {

class Blamer {
public:
    Blamer(const Dataflow& flow, const Evaluator& evaluator, Random& random, std::uint64_t& effort)
        : flow_(flow), evaluator_(evaluator), random_(random), effort_(effort) {}

    Wish pass_on(Wish wish) {
        const Dataflow::Cell& cell = flow_.cells[wish.cell];
        const Value value = evaluator_.value(wish.cell);
        switch (cell.kind) {
            case Dataflow::Kind::sum: return through_sum(cell, wish.change);
            case Dataflow::Kind::test:
            case Dataflow::Kind::demand:
                return through_sum(cell,
                                   change_to_flip(cell.relation, evaluator_.total(wish.cell)));
            case Dataflow::Kind::largest:
                return first_of(cell.form.terms, [&](Value, int argument) {
                    const Value has = evaluator_.value(argument);
                    return wish.change > 0 || has == value ? value + wish.change - has : 0;
                });
            case Dataflow::Kind::element: return through_element(cell, wish.change);
            case Dataflow::Kind::bucket:
                return first_of(flow_.histograms[cell.subject].sources, [&](Value, int source) {
                    const Value distance = cell.form.constant - evaluator_.value(source);
                    return wish.change > 0 ? distance : distance == 0 ? any_way(source) : 0;
                });
            default:
                return first_of(cell.form.terms,
                                [&](Value, int argument) { return any_way(argument); });
        }
    }

private:
    Value change_to_flip(Relation relation, Value total) {
        if (relation == Relation::at_most) return total > 0 ? -total : 1 - total;
        return total != 0 ? -total : random_.below(2) == 0 ? -1 : 1;
    }

    [[nodiscard]] bool can_change(int cell, Value change) const {
        const Interval range = flow_.cells[cell].range;
        return change != 0 && range.min < range.max &&
               evaluator_.value(cell) != (change > 0 ? range.max : range.min);
    }
    Value any_way(int cell) {
        const Value change = random_.below(2) == 0 ? -1 : 1;
        return can_change(cell, change) ? change : -change;
    }

    /// From a place at random, the first term that can change as `wanted(coefficient, cell)` says.
    Wish first_of(const Dataflow::Terms& terms, auto wanted) {
        std::size_t i = terms.empty() ? 0 : random_.below(terms.size());
        for (std::size_t left = terms.size(); left > 0; --left, ++effort_) {
            const auto [coefficient, cell] = terms[i];
            const Value change = wanted(coefficient, cell);
            if (can_change(cell, change)) return {cell, change};
            i = i + 1 == terms.size() ? 0 : i + 1;
        }
        return {};
    }

    Wish through_sum(const Dataflow::Cell& cell, Value change) {
        Value factor = 1;
        Wish wish = first_of(cell.form.terms, [&](Value coefficient, int) {
            factor = std::abs(coefficient);
            return coefficient > 0 ? change : coefficient < 0 ? -change : 0;
        });
        if (wish.cell != 0)
            wish.change = (wish.change + (wish.change > 0 ? 1 : -1) * (factor - 1)) / factor;
        return wish;
    }

    Wish through_element(const Dataflow::Cell& cell, Value change) {
        const auto& terms = cell.form.terms;
        const int index = terms.back().second;
        const Value at = std::clamp<Value>(evaluator_.value(index), 0, std::ssize(terms) - 2);
        if (can_change(terms[at].second, change) && random_.below(2) == 0)
            return {terms[at].second, change};
        return {index, any_way(index)};
    }

    const Dataflow& flow_;
    const Evaluator& evaluator_;
    Random& random_;
    std::uint64_t& effort_;
};

}  // namespace

Wish blame_an_input(const Dataflow& flow, const Evaluator& evaluator, Wish wish, Random& random,
                    std::uint64_t& effort) {
    Blamer blamer(flow, evaluator, random, effort);
    for (; wish.cell != 0 && flow.cells[wish.cell].kind != Dataflow::Kind::input; effort += 4)
        wish = blamer.pass_on(wish);
    return wish;
}

}  // namespace bezzel
