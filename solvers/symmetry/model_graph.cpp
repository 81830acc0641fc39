// What each kind of rule adds to the graph. The default is a node with the rule's numbers for a
// colour, and an edge to each variable with its position for a label. A kind with a case of its own
// shows more: which variables may be exchanged, and that it only compares values for equality.

#include <bezzel/csp/constraints/formula.hpp>
#include <bezzel/csp/constraints/kinds.hpp>
#include <bezzel/solvers/symmetry/ceiling.hpp>
#include <bezzel/solvers/symmetry/graph_builder.hpp>

namespace bezzel::symmetry {

namespace {

class RuleDrawer {
public:
    explicit RuleDrawer(GraphBuilder& graph) : graph_(graph) {}

    int draw(const Rule& rule) {
        switch (rule.tag()) {
            using enum RuleKind;
            case atom: return draw_atoms(rule, std::span(&rule.as<AtomFields>().atom, 1));
            case clause:
            case or_gate: {
                const int node = draw_atoms(rule, rule.as<ClauseFields>().operands());
                if (rule.tag() == or_gate)
                    graph_.statement(node, rule.as<ClauseFields>().result(), 1);
                return node;
            }
            case parity: return draw_atoms(rule, rule.as<ParityFields>().atoms);
            case conditional: {
                const auto& switched = rule.as<ConditionalFields>();
                const int node = node_for(rule, {switched.exact ? 1 : 0});
                graph_.statement(node, switched.condition, 0);
                graph_.part(node, draw(*switched.inner), 0);
                return node;
            }
            case any_of:
            case all_of: {
                const int node = node_for(rule);
                for (const Constraint& part : rule.as<JunctionFields>().parts())
                    graph_.part(node, draw(*part), 0);
                return node;
            }
            case linear: return draw_sum(rule.as<LinearFields>());
            case nonlinear: return draw_formula(rule.as<NonlinearFields>());
            case all_different: return draw_different(rule.as<AllDifferentFields>());
            case count: return draw_count(rule.as<CountFields>());
            case cardinality: return draw_cardinality(rule.as<CardinalityFields>());
            case bin_packing: return draw_packing(rule.as<Packing>());
            case no_overlap:
            case no_overlap_strict:
            case cumulative: return draw_resource(rule.as<Resource>());
            default: return draw_by_position(rule);
        }
    }

private:
    static bool is_commutative(RuleKind kind) {
        return kind == RuleKind::maximum || kind == RuleKind::product;
    }

    int node_for(const Rule& rule, std::vector<Value> numbers = {}) {
        numbers.insert(numbers.begin(), static_cast<Value>(rule.tag()));
        return graph_.node(numbers);
    }
    /// A task, a bin or the like.
    int part_of(int whole, const Rule& rule, Value number = 0) {
        const int node = node_for(rule, {-1, number});
        graph_.part(whole, node, 0);
        return node;
    }

    int draw_by_position(const Rule& rule) {
        std::vector<Value> numbers;
        for_each_number(rule, [&](Value number) { numbers.push_back(number); });
        if (rule.tag() == RuleKind::opaque) numbers.push_back(graph_.unique());
        const int node = node_for(rule, std::move(numbers));
        for (Value i = 0; i < std::ssize(rule.scope()); ++i)
            graph_.number(node, rule.scope()[i],
                          is_commutative(rule.tag()) ? std::min<Value>(i, 1) : i);
        return node;
    }

    int draw_atoms(const Rule& rule, std::span<const Atom> atoms) {
        const int node = node_for(rule);
        for (const Atom atom : atoms) graph_.statement(node, atom, 0);
        return node;
    }

    int draw_sum(const LinearFields& sum) {
        std::vector<Term> terms;
        Wide bound = sum.bound;
        for (const auto& [coefficient, x] : sum.terms()) {
            bound -= Wide{coefficient} * x.offset;
            if (!x.is_constant())
                terms.push_back(
                    {x.is_negated() ? -coefficient : coefficient, Var::numbered(x.index())});
        }
        const auto relation = static_cast<Value>(sum.relation);
        if (sum.relation != Relation::at_most && bound == 0 && terms.size() == 2 &&
            terms[0].coefficient == -terms[1].coefficient && terms[0].coefficient != 0)
            return draw_members(node_for(sum, {relation}), std::array{terms[0].var, terms[1].var})
                .node;
        const int node =
            node_for(sum, {relation, static_cast<Value>(bound >> 64), static_cast<Value>(bound)});
        for (const auto& [coefficient, x] : terms) graph_.number(node, x, coefficient);
        return node;
    }

    /// The nodes of one formula's steps, as far as they are drawn, and the variables of the others.
    struct Steps {
        const NonlinearFields& rule;
        std::vector<std::optional<int>> nodes;
        Vars variables;
    };

    int draw_formula(const NonlinearFields& rule) {
        Steps steps{rule, std::vector<std::optional<int>>(rule.formula->steps().size())};
        auto variable = rule.formula->variables().begin();
        for (const Formula::Step& step : rule.formula->steps())
            steps.variables.push_back(step.call ? Var() : *variable++);
        const int node = node_for(rule, {0, static_cast<Value>(rule.relation), rule.holds ? 1 : 0});
        graph_.part(node, draw_form(rule.formula->result(), steps), 0);
        return node;
    }

    int draw_form(const Formula::Form& form, Steps& steps) {
        const int node = node_for(steps.rule, {1, form.constant});
        for (const auto& [coefficient, number] : form.terms) {
            const Formula::Step& step = steps.rule.formula->steps()[number];
            if (!step.call) {
                graph_.number(node, steps.variables[number], coefficient);
                continue;
            }
            if (!steps.nodes[number]) steps.nodes[number] = draw_call(step, steps);
            graph_.part(node, *steps.nodes[number], coefficient);
        }
        return node;
    }

    int draw_call(const Formula::Step& step, Steps& steps) {
        if (step.call->statement) return draw(**step.call->statement);
        const RuleKind kind = step.call->function->kind;
        const int node = node_for(
            steps.rule,
            {2, kind == RuleKind::opaque ? -1 - graph_.unique() : static_cast<Value>(kind)});
        for (Value i = 0; i < std::ssize(step.arguments); ++i)
            graph_.part(node, draw_form(step.arguments[i], steps), is_commutative(kind) ? 0 : i);
        return node;
    }

    struct Members {
        int node;
        std::optional<Var> family;
    };
    Members draw_members(int node, std::span<const Var> vars) {
        const std::optional<Var> family = graph_.join(vars);
        for (const Var x : vars) graph_.member(node, x, 0, family);
        return {node, family};
    }
    static Var constant(Value value) { return {0, value, 0}; }

    int draw_different(const AllDifferentFields& rule) {
        const auto [node, family] = draw_members(node_for(rule), rule.scope());
        if (rule.except) graph_.member(node, constant(*rule.except), 1, family);
        return node;
    }

    int draw_count(const CountFields& rule) {
        const int node = node_for(rule);
        const std::optional<Var> family =
            graph_.join(std::span(rule.scope()).first(rule.scope().size() - 1));
        for (const Var x : rule.counted()) graph_.member(node, x, 0, family);
        graph_.member(node, rule.value(), 1, family);
        graph_.number(node, rule.result(), 2);
        return node;
    }

    int draw_cardinality(const CardinalityFields& rule) {
        const auto [node, family] = draw_members(node_for(rule), rule.counted());
        for (std::size_t k = 0; k < rule.values.size(); ++k) {
            const int part = part_of(node, rule, rule.leeway.empty() ? 0 : rule.leeway[k]);
            graph_.member(part, constant(rule.values[k]), 0, family);
            graph_.number(part, rule.counts()[k], 1);
        }
        return node;
    }

    int draw_packing(const Packing& rule) {
        const int node = node_for(rule, {rule.is_exact() ? 1 : 0});
        const std::optional<Var> family = graph_.join(rule.bin_of());
        for (std::size_t i = 0; i < rule.sizes().size(); ++i)
            graph_.member(node, rule.bin_of()[i], rule.sizes()[i], family);
        for (Value bin = 0; bin < std::ssize(rule.loads()); ++bin) {
            const int part = part_of(node, rule);
            graph_.member(part, constant(bin), 0, family);
            graph_.number(part, rule.loads()[bin], 1);
        }
        return node;
    }

    int draw_resource(const Resource& rule) {
        const int node = node_for(rule);
        graph_.number(node, rule.capacity(), 0);
        for (std::size_t i = 0; i < rule.tasks().size(); ++i) {
            const Task& task = rule.tasks()[i];
            const int part = part_of(node, rule);
            Value role = 0;
            for (const Var x : {task.start, task.duration, Var(task.present), rule.demands()[i]})
                graph_.number(part, x, role++);
        }
        return node;
    }

    GraphBuilder& graph_;
};

std::optional<ModelGraph> graph_under(const Ceiling& ceiling, const Model& model,
                                      std::size_t most_size) {
    GraphBuilder graph(model, most_size);
    RuleDrawer drawer(graph);
    const int holds = graph.node({static_cast<Value>(RuleKind::all_of), -1});
    for (std::size_t i = 0; i < model.constraints().size(); ++i) {
        if (!ceiling.constraints.contains(i))
            graph.part(holds, drawer.draw(*model.constraints()[i]), 0);
    }
    graph.pin(ceiling.top);
    if (model.objective()) graph.pin(model.objective()->cost);
    return std::move(graph).finish({ceiling.variables.begin(), ceiling.variables.end()});
}

}  // namespace

std::optional<ModelGraph> graph_of(const Model& model, std::size_t most_size) {
    try {
        if (const std::optional<Ceiling> ceiling = find_ceiling(model)) {
            if (auto graph = graph_under(*ceiling, model, most_size)) return graph;
        }
        return graph_under({}, model, most_size);
    } catch (const GraphBuilder::TooLarge&) {
        return std::nullopt;
    }
}

}  // namespace bezzel::symmetry
