#include <bezzel/csp/constraints/kinds.hpp>
#include <bezzel/solvers/pricing/reading.hpp>
#include <bezzel/solvers/pricing/unrolling.hpp>

namespace bezzel::pricing {

namespace {

using Read = std::optional<Affine>;

class Reader {
public:
    Reader(const Model& model, const Roles& roles, const Deadline& deadline, Reading& made)
        : model_(model),
          made_(made),
          graph_(made.expressions),
          poll_(deadline),
          roles_(roles),
          is_visited_(model.variable_count()) {}

    void run(const Layout& layout) {
        made_.variables.resize(model_.variable_count());
        made_.cell_of.assign(model_.variable_count(), -1);
        const std::vector<Choice> decisions = roles_.decisions();
        for (const std::vector<int>& parts : layout) add_cell(decisions, parts);
        for (int i = 0; layout.empty() && i < std::ssize(decisions); ++i)
            add_cell(decisions, {&i, 1});
        const int cost = model_.objective() ? model_.objective()->cost.index() : 0;
        for (int i = 0; i < model_.variable_count(); ++i) {
            if (variable(i) && made_.cell_of[i] < 0 && i != cost) demand_domain(i);
        }
        for (const Comparison& comparison : roles_.definitions.comparisons)
            require(read(comparison));
        for (const Constraint& other : roles_.others) add_rule(other);
        if (cost != 0) add_cost(model_.objective()->cost, 1);
    }

private:
    static constexpr int deepest = 500;  // of definitions within definitions

    /// A symbol of the cell has a digit for each of the decisions.
    void add_cell(const std::vector<Choice>& decisions, std::span<const int> parts) {
        int symbols = 1, stride = 1;
        for (const int part : parts) symbols *= decisions[part].symbols;
        const int cell = graph_.add_cell(symbols);
        made_.costs.emplace_back(symbols);
        for (const int part : parts) {
            for (const auto& [index, own] : decisions[part].variables) {
                std::vector<Value> values(symbols);
                for (int symbol = 0; symbol < symbols; ++symbol)
                    values[symbol] = own[symbol / stride % own.size()];
                made_.variables[index] = graph_.lookup(cell, std::move(values));
                made_.cell_of[index] = cell;
                is_visited_[index] = true;
            }
            stride *= decisions[part].symbols;
        }
    }

    // ---- Values ----

    const Read& variable(int index) {
        Read& value = made_.variables[index];
        if (is_visited_[index] || depth_ > deepest) return value;
        is_visited_[index] = true;
        ++depth_;
        if (const std::optional<Expr>& definition = roles_.definitions.of_variable[index]) {
            value = read(*definition);
        } else if (const Rule* rule = roles_.defining_rule[index]) {
            const Var result = *result_of(*rule);
            const Value sign = result.is_negated() ? -1 : 1;
            if (const Read total = read_result(*rule))
                value = total->scaled(sign, -sign * result.offset);
        } else if (model_.variable(index).domain.size() == 1) {
            value = {{}, model_.variable(index).domain.min()};
        }
        --depth_;
        return value;
    }

    Read read(Var x) {
        const Read& raw = variable(x.index());
        return raw ? Read(raw->scaled(x.is_negated() ? -1 : 1, x.offset)) : std::nullopt;
    }

    std::optional<std::vector<Affine>> read_all(const auto& items) {
        std::vector<Affine> values;
        values.reserve(items.size());
        poll_.tick(items.size());
        for (const auto& item : items) {
            const Read value = read(item);
            if (!value) return std::nullopt;
            values.push_back(*value);
        }
        return values;
    }

    Affine total_of(std::span<const Affine> parts, Value constant = 0) {
        std::vector<Operand> operands;
        operands.reserve(parts.size());
        for (const Affine& part : parts) {
            operands.push_back(part.operand);
            constant = checked(constant + part.constant);
        }
        return graph_.sum(std::move(operands), constant);
    }

    Read read(const Term& term) {
        const Read value = read(term.var);
        return value ? Read(value->scaled(term.coefficient)) : std::nullopt;
    }
    Read read(const CallTerm& term) {
        if (const std::optional<Constraint>& one = term.call->statement;
            one && (*one)->tag() == RuleKind::atom) {
            const Read holds = read(*one);
            return holds ? Read(holds->scaled(term.coefficient)) : std::nullopt;
        }
        auto known = calls_.find(term.call);
        if (known == calls_.end()) known = calls_.emplace(term.call, read(*term.call)).first;
        return known->second ? Read(known->second->scaled(term.coefficient)) : std::nullopt;
    }
    Read read(const Expr& expr) {
        auto parts = read_all(expr.terms());
        const auto calls = parts ? read_all(expr.calls()) : std::nullopt;
        if (!calls) return std::nullopt;
        parts->insert(parts->end(), calls->begin(), calls->end());
        return total_of(*parts, expr.constant());
    }

    Read read(const Call& call) {
        if (call.statement) return read(*call.statement);
        auto arguments = read_all(call.arguments);
        if (!arguments) return std::nullopt;
        if (call.function == &largest_argument && arguments->size() == 2) {
            if ((*arguments)[0].is_constant()) std::swap((*arguments)[0], (*arguments)[1]);
            if (const Affine floor = (*arguments)[1]; floor.is_constant())
                return excess((*arguments)[0].scaled(1, -floor.constant), 1)
                    .scaled(1, floor.constant);
        }
        return graph_.apply({.kind = Node::Kind::call,
                             .function = call.function,
                             .arguments = *std::move(arguments)});
    }
    Affine excess(const Affine& value, Value unit) {
        return graph_.apply({.kind = Node::Kind::excess, .subject = unit, .arguments = {value}});
    }

    // ---- Statements, as 0 or 1 ----

    Affine compared(const Affine& value, Relation relation) {
        const auto kind = relation == Relation::at_most ? Node::Kind::at_most : Node::Kind::zero;
        const Affine holds = graph_.apply({.kind = kind, .arguments = {value}});
        return relation == Relation::not_equal ? holds.scaled(-1, 1) : holds;
    }
    Read read(const Comparison& comparison) {
        const Read value = read(comparison.expr);
        return value ? Read(compared(*value, comparison.relation)) : std::nullopt;
    }

    /// The same atom on many cells makes the same table.
    Read read(Atom atom) {
        const Read subject = read(subject_of(atom));
        if (!subject) return std::nullopt;
        const Relation relation = atom.is_bound()              ? Relation::at_most
                                  : atom.op == Atom::Op::equal ? Relation::equal
                                                               : Relation::not_equal;
        const Affine lack = subject->scaled(-1, std::clamp(atom.value, -max_value, max_value));
        const auto [coefficient, node, table] = lack.operand;
        if (lack.is_constant() || !graph_.is_cell(node)) return compared(lack, relation);
        const auto [known, is_new] =
            atoms_.try_emplace({coefficient, table, lack.constant, relation});
        if (is_new) known->second = compared(lack, relation);
        known->second.operand.node = node;
        return known->second;
    }

    Read at_least(Value needed, const auto& statements) {
        const auto parts = read_all(statements);
        return parts ? Read(compared(total_of(*parts).scaled(-1, needed), Relation::at_most))
                     : std::nullopt;
    }

    Read read(const Constraint& statement) {
        // The commonest kinds are read without the cost of making a comparison.
        if (const auto* one = statement->get_if<AtomFields>()) return read(one->atom);
        if (statement->tag() == RuleKind::clause)
            return at_least(1, statement->as<ClauseFields>().atoms);
        if (const auto* junction = statement->get_if<JunctionFields>())
            return at_least(junction->tag() == RuleKind::all_of ? std::ssize(junction->parts()) : 1,
                            junction->parts());
        const bool is_paired = statement->tag() == RuleKind::all_different;
        if (const auto comparison = is_paired ? std::nullopt : as_comparison(*statement))
            return read(*comparison);
        auto scope = read_all(statement->scope());
        if (!scope) return std::nullopt;
        if (const auto* regular = statement->get_if<RegularFields>()) {
            if (const Read faults = count_faults(graph_, regular->automaton, *scope))
                return compared(*faults, Relation::at_most);
        }
        // A definition can leave its variable's domain, and a rule need not expect that.
        const auto passes = [&model = model_, statement](Tuple values) {
            for (std::size_t i = 0; i < values.size(); ++i) {
                const Var x = statement->scope()[i];
                if (!model.variable(x.index()).domain.contains(x.to_raw(values[i]))) return false;
            }
            return statement->check(values);
        };
        return graph_.test(passes, *std::move(scope));
    }

    // ---- Rules along a word ----

    Read read_result(const Rule& rule) {
        const auto word = read_all(std::span(rule.scope()).first(rule.scope().size() - 1));
        if (!word) return std::nullopt;
        if (const auto* costed = rule.get_if<CostRegularFields>()) {
            const Read faults = count_faults(graph_, costed->automaton, *word);
            if (!faults) return std::nullopt;
            add_demand(made_, *faults, {0, 0});
            return total_cost(graph_, costed->automaton, costed->costs, *word);
        }
        std::vector<Affine> parts;
        bool is_whole = true;
        static_cast<const ExcessRule&>(rule).for_each_excess([&](const Excess& one) {
            const auto letters = std::span(*word).subspan(one.first, one.count);
            const Read total = one.automaton.has_states
                                   ? unroll(graph_, one.automaton, letters, [](int) { return 0; })
                                   : add_up(graph_, one.automaton, letters, one.factors);
            if (total) parts.push_back(excess(total->scaled(one.sign, -one.bound), one.unit));
            is_whole = is_whole && total;
        });
        return is_whole ? Read(total_of(parts)) : std::nullopt;
    }

    // ---- Demands and costs ----

    void require(const Read& holds) {
        if (holds) return add_demand(made_, *holds, {1, 1});
        ++made_.unread;
    }

    void demand_domain(int index) {
        const Domain& domain = model_.variable(index).domain;
        const Affine value = *made_.variables[index];
        add_demand(made_, value, {domain.min(), domain.max()});
        if (!domain.gaps().empty())
            require(graph_.test([&domain](Tuple one) { return domain.contains(one[0]); }, {value}));
    }

    /// Each value is taken at most once. False unless each variable reads one cell at most.
    bool add_all_different(const AllDifferentFields& rule) {
        std::map<Value, std::vector<Affine>> takers;
        for (const Var x : rule.scope()) {
            const Read value = read(x);
            if (!value || !graph_.is_cell(value->operand.node) ||
                model_.domain(x).size() > most_symbols)
                return false;
            for (const Value one : model_.domain(x).values())
                takers[one].push_back(compared(value->scaled(1, -one), Relation::equal));
        }
        for (const auto& [value, parts] : takers) {
            if (value != rule.except) add_demand(made_, total_of(parts), {0, 1});
        }
        return true;
    }

    void add_rule(const Constraint& constraint) {
        if (const auto* different = constraint->get_if<AllDifferentFields>()) {
            if (add_all_different(*different)) return;
        } else if (const std::optional<Var> result = result_of(*constraint)) {
            if (roles_.defining_rule[result->index()] == &*constraint) return;
            const Read total = read_result(*constraint), given = read(*result);
            if (total && given)
                return add_demand(made_, total_of(std::array{*total, given->scaled(-1)}), {0, 0});
        }
        require(read(constraint));
    }

    /// Of a sum that cannot be read whole, it takes the terms that can.
    void add_cost(Var x, Value factor, int depth = 0) {
        if (const Read value = read(x)) {
            made_.add_constant(static_cast<double>(value->scaled(factor).constant));
            return made_.add_cost(value->scaled(factor).operand);
        }
        made_.has_whole_cost = false;
        const std::optional<Expr>& definition = roles_.definitions.of_variable[x.index()];
        constexpr int deepest_part = 3;
        if (!definition || depth == deepest_part) return;
        for (const auto& [coefficient, part] : definition->terms())
            add_cost(part, checked(Wide{x.is_negated() ? -factor : factor} * coefficient),
                     depth + 1);
    }

    const Model& model_;
    Reading& made_;
    Expressions& graph_;
    DeadlinePoll poll_;
    const Roles& roles_;
    std::vector<bool> is_visited_;
    std::unordered_map<std::shared_ptr<const Call>, Read> calls_;
    std::map<std::tuple<Value, int, Value, Relation>, Affine> atoms_;
    int depth_ = 0;
};

}  // namespace

void read_model(const Model& model, const Roles& roles, const Layout& layout,
                const Deadline& deadline, Reading& reading) {
    Reader(model, roles, deadline, reading).run(layout);
}

}  // namespace bezzel::pricing
