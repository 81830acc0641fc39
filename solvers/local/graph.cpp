#include <bezzel/csp/error.hpp>
#include <bezzel/solvers/local/forms.hpp>

namespace bezzel::local {

namespace {

class Compiler {
public:
    Compiler(const Model& model, const Dataflow& flow, const Deadline& deadline)
        : model_(model),
          flow_(flow),
          poll_(deadline),
          cells_(flow.cells.size()),
          first_bucket_(flow.histograms.size(), -1) {}

    Graph compile() {
        count_uses();
        add_inputs();
        for (int cell = 0; cell < std::ssize(cells_); ++cell) {
            if (!cells_[cell].is_done) cells_[cell].form = compile(cell);
            tidy(cells_[cell].form);
            poll_.tick(DeadlinePoll::per_rule + flow_.cells[cell].form.terms.size());
        }
        for (const Constraint& constraint : flow_.unread) {
            std::vector<Form> arguments;
            for (const Var x : constraint->scope()) {
                arguments.push_back({{}, x.offset});
                add_to(arguments.back(), x.is_negated() ? -1 : 1, read(flow_.cell_of[x.index()]));
            }
            demand(violation(constraint, std::move(arguments)), Relation::at_most);
        }
        limit_parts(cells_[flow_.cost].form);
        const Compiled& cost = cells_[flow_.cost];
        made_.cost = cost.node >= 0
                         ? cost.node
                         : add({.form = cost.form, .range = flow_.cells[flow_.cost].range});
        for (const int cell : flow_.cell_of) made_.variables.push_back(cells_[cell].form);
        return std::move(made_);
    }

private:
    using Form = Graph::Form;
    using Kind = Graph::Kind;
    struct Compiled {
        Form form;
        bool is_done = false;
        int uses = 0;
        int nesting = 0;  // of the long sums that were written into it
        int node = -1;    // that holds the form, once one is needed
    };
    static constexpr Value widest_folded = 64, widest_pruned = 256;

    static Form just(int node) { return {{{1, node}}}; }
    static bool is_one_node(const Form& form) {
        return form.terms.size() == 1 && form.terms[0].coefficient == 1 &&
               !form.terms[0].is_statement;
    }

    int add(Graph::Node node) {
        constexpr std::size_t largest = 4'000'000;
        if ((made_.size += 1 + node.form.terms.size()) > largest) throw Error("too large");
        made_.nodes.push_back(std::move(node));
        return static_cast<int>(made_.nodes.size()) - 1;
    }

    void count_uses() {
        for (const Dataflow::Cell& cell : flow_.cells) {
            for (const auto& term : cell.form.terms) ++cells_[term.second].uses;
        }
        for (const Constraint& constraint : flow_.unread) {
            for (const Var x : constraint->scope()) ++cells_[flow_.cell_of[x.index()]].uses;
        }
        for (const Dataflow::Histogram& histogram : flow_.histograms) {
            for (const auto& source : histogram.sources) ++cells_[source.second].uses;
        }
        for (const int cell : flow_.cell_of) {
            if (flow_.cells[cell].kind == Dataflow::Kind::bucket) ++cells_[cell].uses;
        }
        cells_[flow_.cost].uses += 3;  // it is a node in any case, so it is never written in
    }

    /// Whether the cell demands that exactly one of some Booleans, all still free, is 1.
    [[nodiscard]] bool is_choice(const Dataflow::Cell& cell, std::span<const int> choice_of) const {
        const Value sign = -cell.form.constant;
        const auto is_option = [&](const auto& term) {
            const Dataflow::Cell& option = flow_.cells[term.second];
            return term.first == sign && option.kind == Dataflow::Kind::input &&
                   option.range.min == 0 && option.range.max == 1 && choice_of[term.second] == 0;
        };
        return cell.kind == Dataflow::Kind::demand && cell.relation == Relation::equal &&
               std::abs(sign) == 1 && cell.form.terms.size() > 1 &&
               std::ranges::all_of(cell.form.terms, is_option);
    }

    int add_input(Graph::Input input) {
        const Interval range{input.domain.min(), input.domain.max()};
        made_.inputs.push_back(std::move(input));
        return add({.range = range});
    }

    /// They keep the order of the variables, in which neighbours are often related.
    void add_inputs() {
        std::vector<int> choice_of(cells_.size());
        for (int cell = 0; cell < std::ssize(cells_); ++cell) {
            if (!is_choice(flow_.cells[cell], choice_of)) continue;
            for (const auto& term : flow_.cells[cell].form.terms) choice_of[term.second] = cell;
        }
        for (const int cell : flow_.cell_of) {
            if (flow_.cells[cell].kind != Dataflow::Kind::input || cells_[cell].is_done) continue;
            const int variable = flow_.cells[cell].subject;
            if (choice_of[cell] == 0) {
                cells_[cell].form = just(add_input({model_.variable(variable).domain, variable}));
                cells_[cell].is_done = true;
                continue;
            }
            // The demand stays, and comes to nothing unless it names a Boolean twice.
            const Dataflow::Terms& options = flow_.cells[choice_of[cell]].form.terms;
            const int choice = add_input({Domain(0, std::ssize(options) - 1)});
            for (Value value = 0; value < std::ssize(options); ++value) {
                const int option = options[value].second;
                made_.inputs[choice].options.push_back(flow_.cells[option].subject);
                add_to(cells_[option].form, 1, statement(made_, choice, value));
                cells_[option].is_done = true;
            }
        }
        add_input({Domain(-max_value, max_value)});
    }

    /// A form of one node and a constant.
    Form as_node(int number) {
        Compiled& cell = cells_[number];
        if (is_one_node(cell.form)) return cell.form;
        if (cell.node < 0) cell.node = add({.form = cell.form, .range = flow_.cells[number].range});
        return just(cell.node);
    }

    [[nodiscard]] bool is_written_in(const Compiled& cell) const {
        return cell.form.terms.size() <= 2 || (cell.uses <= 2 && cell.nesting < 3);
    }
    Form read(int cell) { return is_written_in(cells_[cell]) ? cells_[cell].form : as_node(cell); }

    Form linear_part(int number) {
        Form form{{}, flow_.cells[number].form.constant};
        for (const auto& [coefficient, cell] : flow_.cells[number].form.terms) {
            const Form part = read(cell);
            add_to(form, coefficient, part);
            if (part.terms.size() > 2)
                cells_[number].nesting = std::max(cells_[number].nesting, cells_[cell].nesting + 1);
        }
        tidy(form);
        return form;
    }

    Form compile(int number) {
        const Dataflow::Cell& cell = flow_.cells[number];
        switch (cell.kind) {
            case Dataflow::Kind::sum: return linear_part(number);
            case Dataflow::Kind::test: return test(linear_part(number), cell.relation);
            case Dataflow::Kind::demand:
                if (!demand_of_bucket(cell)) demand(linear_part(number), cell.relation);
                return {};
            case Dataflow::Kind::bucket: return bucket(cell.subject, cell.form.constant);
            default: return function(cell);
        }
    }

    /// A node for `kind` of `form`, unless that is a function of one small input.
    Form apply(Kind kind, Form form, Interval range) {
        if (form.terms.empty()) return {{}, value_at(kind, form.constant)};
        const std::optional<int> input = sole_input(made_, {&form, 1}, widest_folded);
        if (!input) return just(add({.kind = kind, .form = std::move(form), .range = range}));
        std::vector<Value> table = tabulated(form, made_.nodes[*input].range);
        for (Value& value : table) value = value_at(kind, value);
        return looked_up(made_, *input, made_.nodes[*input].range.min, table);
    }

    Form test(Form form, Relation relation) {
        const Kind kind = relation == Relation::at_most ? Kind::at_most : Kind::equal;
        Form holds = apply(kind, std::move(form), {0, 1});
        if (relation != Relation::not_equal) return holds;
        Form fails{{}, 1};
        add_to(fails, -1, holds);
        return fails;
    }

    static Kind kind_of_demand(Relation relation) {
        if (relation == Relation::at_most) return Kind::positive;
        return relation == Relation::equal ? Kind::absolute : Kind::equal;
    }

    void demand(Form form, Relation relation) {
        const Kind kind = kind_of_demand(relation);
        if (form.terms.empty() && value_at(kind, form.constant) == 0) return;
        if (prunes_an_input(form, kind)) return;
        if (form.terms.size() == 1 && form.constant == 1 && form.terms[0].coefficient == -1 &&
            relation != Relation::not_equal && !form.terms[0].is_statement) {
            // That a test passes says less than by how much it fails.
            const Graph::Node& read = made_.nodes[form.terms[0].node];
            if (read.kind == Kind::at_most) return demand(read.form, Relation::at_most);
            if (read.kind == Kind::equal) return demand(read.form, Relation::equal);
        }
        add({.kind = kind, .is_demand = true, .form = std::move(form), .range = {0, max_value}});
    }

    bool prunes_an_input(const Form& form, Kind kind) {
        const std::optional<int> input = sole_input(made_, {&form, 1}, max_value);
        if (!input) return false;
        const Interval range = made_.nodes[*input].range;
        if (range.max - range.min > std::max(widest_pruned, std::ssize(form.terms))) return false;
        const std::vector<Value> table = tabulated(form, range);
        Domain& domain = made_.inputs[*input].domain;
        std::vector<Value> left = domain.values();
        std::erase_if(left, [&](Value v) { return value_at(kind, table[v - range.min]) != 0; });
        if (!left.empty()) domain = Domain::of(left);
        return !left.empty();
    }

    /// A bucket that only a demand reads is itself that demand.
    bool demand_of_bucket(const Dataflow::Cell& cell) {
        if (cell.form.terms.size() != 1 || cell.form.terms[0].first != 1) return false;
        const int number = cell.form.terms[0].second;
        const Dataflow::Cell& read = flow_.cells[number];
        if (read.kind != Dataflow::Kind::bucket || cells_[number].uses > 1 ||
            first_bucket_[read.subject] < 0)
            return false;
        Graph::Node& node = made_.nodes[cells_[number].form.terms[0].node];
        node.kind = kind_of_demand(cell.relation);
        node.is_demand = true;
        node.form.constant = cell.form.constant;
        return true;
    }

    Form bucket(int number, Value value) {
        const Dataflow::Histogram& histogram = flow_.histograms[number];
        if (histogram.sources.size() > 1) {
            if (first_bucket_[number] < 0) add_histogram(number);
            return just(first_bucket_[number] + static_cast<int>(value - histogram.first_value));
        }
        const auto [weight, cell] = histogram.sources[0];
        Form distance = cells_[cell].form, result;
        distance.constant -= value;
        if (!is_one_node(distance) &&
            (distance.terms.empty() || sole_input(made_, {&distance, 1}, widest_folded))) {
            add_to(result, weight, test(distance, Relation::equal));
        } else {
            const Form source = as_node(cell);
            add_to(result, weight, statement(made_, source.terms[0].node, value - source.constant));
        }
        return result;
    }

    void add_histogram(int number) {
        const Dataflow::Histogram& histogram = flow_.histograms[number];
        std::vector<Graph::Source> sources;
        Value total = 0;
        for (const auto& [weight, cell] : histogram.sources) {
            const Form source = as_node(cell);
            sources.push_back(
                {source.terms[0].node, weight, source.constant - histogram.first_value});
            total += weight;
        }
        first_bucket_[number] = static_cast<int>(made_.nodes.size());
        for (Graph::Source& source : sources) source.offset += first_bucket_[number];
        for (std::size_t i = 0; i < histogram.buckets.size(); ++i)
            add({.histogram = static_cast<int>(made_.histograms.size()), .range = {0, total}});
        made_.size += sources.size();
        made_.histograms.push_back(std::move(sources));
    }

    Form with_arguments(Graph::Node node, std::vector<Form> arguments) {
        node.arity = static_cast<int>(arguments.size());
        const int number = static_cast<int>(made_.nodes.size()) + node.arity;
        for (Form& form : arguments) {
            tidy(form);
            const Interval range = form.terms.empty() ? Interval{form.constant, form.constant}
                                                      : Interval{-max_value, max_value};
            add({.kind = Kind::argument,
                 .subject = number,
                 .form = std::move(form),
                 .range = range});
        }
        return just(add(std::move(node)));
    }

    Form violation(const Constraint& constraint, std::vector<Form> arguments) {
        made_.rules.push_back(constraint);
        const int subject = static_cast<int>(made_.rules.size()) - 1;
        return with_arguments(
            {.kind = Kind::violation, .subject = subject, .range = {0, max_value}},
            std::move(arguments));
    }

    void demand_a_value(const Function& function, const std::vector<Form>& arguments) {
        if (function.kind == RuleKind::quotient || function.kind == RuleKind::remainder)
            return demand(arguments[1], Relation::not_equal);
        if (function.precondition == nullptr) return;
        const auto has_value = [&function](Tuple values) {
            return function.value(values).has_value();
        };
        demand(violation(rule(Vars(arguments.size()), has_value), arguments), Relation::at_most);
    }

    Form function(const Dataflow::Cell& cell) {
        const Dataflow::Terms& terms = cell.form.terms;
        const auto is_constant = [&](const auto& term) {
            return cells_[term.second].form.terms.empty();
        };
        if (cell.kind == Dataflow::Kind::element &&
            std::all_of(terms.begin(), terms.end() - 1, is_constant)) {
            std::vector<Value> table;
            for (const auto& term : terms) table.push_back(cells_[term.second].form.constant);
            table.pop_back();
            const Form index = as_node(terms.back().second);
            return looked_up(made_, index.terms[0].node, -index.constant, table);
        }
        std::vector<Form> arguments;
        for (const auto& term : terms) arguments.push_back(read(term.second));
        Graph::Node node{.kind = Kind::element, .range = cell.range};
        if (cell.kind == Dataflow::Kind::largest) {
            node.kind = Kind::largest;
            if (terms.size() == 2 && is_constant(terms[0])) std::swap(arguments[0], arguments[1]);
            if (terms.size() == 2 && arguments[1].terms.empty()) {
                const Value floor = arguments[1].constant;
                arguments[0].constant -= floor;
                Form above = apply(Kind::positive, arguments[0], {0, cell.range.max - floor});
                above.constant += floor;
                return above;
            }
        } else if (cell.kind == Dataflow::Kind::call) {
            const Call& call = *flow_.calls[cell.subject];
            if (call.statement)
                return test(violation(*call.statement, std::move(arguments)), Relation::at_most);
            if (call.function == &absolute_value)
                return apply(Kind::absolute, arguments[0], cell.range);
            demand_a_value(*call.function, arguments);
            node = {.kind = Kind::call,
                    .subject = static_cast<int>(made_.functions.size()),
                    .range = cell.range};
            made_.functions.push_back(call.function);
        }
        const std::optional<int> input = sole_input(made_, arguments, widest_folded);
        return input ? folded(node, arguments, *input) : with_arguments(node, std::move(arguments));
    }

    Form folded(const Graph::Node& node, const std::vector<Form>& arguments, int input) {
        const Interval range = made_.nodes[input].range;
        std::vector<std::vector<Value>> tuples(range.max - range.min + 1);
        for (const Form& argument : arguments) {
            const std::vector<Value> values = tabulated(argument, range);
            for (std::size_t i = 0; i < values.size(); ++i) tuples[i].push_back(values[i]);
        }
        std::vector<Value> table;
        for (const std::vector<Value>& tuple : tuples)
            table.push_back(value_of(made_, node, tuple));
        return looked_up(made_, input, range.min, table);
    }

    void limit_parts(const Form& cost) {
        if (!is_one_node(cost) || made_.nodes[cost.terms[0].node].kind != Kind::largest) return;
        made_.has_limit = true;
        const int largest = cost.terms[0].node;
        for (int argument = largest - made_.nodes[largest].arity; argument < largest; ++argument) {
            Form part = made_.nodes[argument].form;
            part.constant = checked(part.constant + cost.constant);
            if (is_one_node(part) && part.terms[0].node < made_.limit())
                made_.inputs[part.terms[0].node].margin = part.constant;
            part.terms.push_back({-1, made_.limit()});
            demand(std::move(part), Relation::at_most);
        }
    }

    const Model& model_;
    const Dataflow& flow_;
    DeadlinePoll poll_;
    std::vector<Compiled> cells_;
    std::vector<int> first_bucket_;  // by histogram of the dataflow
    Graph made_;
};

}  // namespace

std::shared_ptr<const Graph> graph_of(const Model& model, const Deadline& deadline,
                                      std::vector<bool> is_decision) {
    is_decision.resize(model.variable_count());
    const auto flow = dataflow_of(model, is_decision, deadline);
    if (!flow) return nullptr;
    try {
        return std::make_shared<const Graph>(Compiler(model, *flow, deadline).compile());
    } catch (const DeadlinePoll::Expired&) {
        return nullptr;
    } catch (const Error&) {
        return nullptr;
    }
}

}  // namespace bezzel::local
