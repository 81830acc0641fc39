// Walk::blame: from a node that should change, down to an input that could change it.

#include <bezzel/solvers/local/walk.hpp>

namespace bezzel::local {

namespace {

/// That a node should change by so much or, if that is 0, in any way.
struct Wish {
    int node = -1;
    Value change = 0;
};

class Blamer {
public:
    explicit Blamer(Walk& walk) : walk_(walk), graph_(walk.graph), evaluator_(walk.evaluator) {}

    Wish pass_on(Wish wish) {
        const Graph::Node& node = graph_.nodes[wish.node];
        const Value value = evaluator_.value(wish.node), total = evaluator_.total(wish.node);
        Value change = std::clamp(wish.change, -max_value, max_value);
        if (change == 0)
            change = value == node.range.min || (value < node.range.max && coin()) ? 1 : -1;
        const int first = wish.node - node.arity;
        switch (node.kind) {
            case Graph::Kind::sum:
            case Graph::Kind::argument: break;
            case Graph::Kind::positive: change += change > 0 ? value - total : 0; break;
            case Graph::Kind::absolute: change = total < 0 ? -change : change; break;
            case Graph::Kind::at_most: change = total > 0 ? -total : 1 - total; break;
            case Graph::Kind::equal: change = total != 0 ? -total : coin() ? -1 : 1; break;
            case Graph::Kind::largest:
                return first_of(node.arity, [&](int i) {
                    const Value has = evaluator_.value(first + i);
                    return change > 0 || has == value ? wished(first + i, value + change - has)
                                                      : Wish{};
                });
            case Graph::Kind::element: {
                const Value at =
                    std::clamp<Value>(evaluator_.value(wish.node - 1), 0, node.arity - 2);
                const Wish of_item = wished(first + static_cast<int>(at), change);
                return of_item.node >= 0 && coin() ? of_item : wished(wish.node - 1, 0);
            }
            default: return through_arguments(wish.node, change);
        }
        if (node.histogram >= 0) return through_bucket(wish.node, change);
        if (wish.change == 0 && node.kind != Graph::Kind::at_most && !node.form.terms.empty())
            return wished(node.form.terms[walk_.below(node.form.terms.size())].node, 0);
        return through_sum(node.form.terms, change);
    }

    Wish through_sum(const std::vector<Graph::Term>& terms, Value change) {
        return first_of(terms.size(), [&](int i) {
            const auto& [coefficient, node, is_statement, value] = terms[i];
            const bool up = (coefficient > 0) == (change > 0);
            if (is_statement) {
                const Value distance = value - evaluator_.value(node);
                return up == (distance != 0) ? Wish{node, distance} : Wish{};
            }
            Wish wish = wished(node, up ? 1 : -1);
            if (wish.node >= 0 && std::abs(change) > std::abs(coefficient))
                wish.change *= 1 + (std::abs(change) - 1) / std::abs(coefficient);
            return wish;
        });
    }

private:
    bool coin() { return walk_.below(2) == 0; }

    /// No wish if the node cannot change that way.
    [[nodiscard]] Wish wished(int node, Value change) const {
        const Interval range = graph_.nodes[node].range;
        const bool is_stuck =
            change != 0 && evaluator_.value(node) == (change > 0 ? range.max : range.min);
        return range.min == range.max || is_stuck || node == graph_.limit() ? Wish{}
                                                                            : Wish{node, change};
    }

    /// From a place at random, the first wish that `wish_at` makes.
    Wish first_of(std::size_t count, auto wish_at) {
        std::size_t i = walk_.below(count);
        for (std::size_t tried = 0; tried < count; ++tried) {
            if (const Wish wish = wish_at(static_cast<int>(i)); wish.node >= 0) {
                walk_.effort += tried;
                return wish;
            }
            i = i + 1 == count ? 0 : i + 1;
        }
        walk_.effort += count;
        return {};
    }

    Wish through_bucket(int bucket, Value change) {
        if (change < 0) {
            const std::vector<int>& members = evaluator_.members(bucket);
            return first_of(members.size(), [&](int i) {
                return evaluator_.has_changed(members[i]) ? Wish{} : wished(members[i], 0);
            });
        }
        const auto& sources = graph_.histograms[graph_.nodes[bucket].histogram];
        return first_of(sources.size(), [&](int i) {
            const Value distance = bucket - sources[i].offset - evaluator_.value(sources[i].node);
            return distance == 0 ? Wish{} : wished(sources[i].node, distance);
        });
    }

    /// A violation that should fall mostly knows where.
    Wish through_arguments(int number, Value change) {
        constexpr int most_tried = 4;  // since it may name a constant
        const Graph::Node& node = graph_.nodes[number];
        const int first = number - node.arity;
        const bool asks =
            node.kind == Graph::Kind::violation && change < 0 && evaluator_.value(number) > 0;
        for (int tries = 0; asks && tries < most_tried; ++tries) {
            const auto remedy = walk_.evaluator.violation(number).remedy(walk_.random);
            if (!remedy) break;
            const int argument = first + static_cast<int>(remedy->position);
            const Value now = evaluator_.value(argument);
            const Wish wish = wished(argument, remedy->value.value_or(now) - now);
            if (wish.node >= 0) return wish;
        }
        return first_of(node.arity, [&](int i) { return wished(first + i, 0); });
    }

    Walk& walk_;
    const Graph& graph_;
    const Evaluator& evaluator_;
};

}  // namespace

Change Walk::blame(int node, Value change) {
    Blamer blamer(*this);
    Wish wish{node, change};
    for (; wish.node > graph.limit(); effort += 3) wish = blamer.pass_on(wish);
    if (wish.node < 0) return {};
    return {wish.node, evaluator.value(wish.node) + wish.change};
}

Change Walk::blame_total(int node, Value change) {
    const Wish wish = Blamer(*this).through_sum(graph.nodes[node].form.terms, change);
    return blame(wish.node, wish.change);
}

}  // namespace bezzel::local
