// Reads a Problem out of a model. The resources and circuits name the tasks, and propagation lists
// the options of each. Every other variable that follows from those gets a *meaning*, a Form, so an
// end is the same whether it has a variable, is written in place or came from MiniZinc. Constraints
// and the cost are then restated in forms, and what cannot be is left out.

#pragma once

#include <bezzel/csp/constraints/kinds.hpp>
#include <bezzel/solvers/scheduling/form.hpp>
#include <bezzel/solvers/scheduling/reading.hpp>

namespace bezzel::scheduling {

class Reader {
public:
    Reader(const Model& model, Engine& engine);
    std::optional<Problem> read();

private:
    /// One of the atoms holds, or one of the rules.
    struct Statement {
        std::vector<Atom> atoms;
        std::vector<Constraint> rules;
        bool is_open = false;  // while the cost is followed through it
    };
    /// Where each has the value 0, which is the same as being switched on, a statement applies.
    using Guards = std::vector<ByOption>;
    using Cases = std::optional<std::vector<Form>>;  // of which a value is the largest
    struct Node {
        int tour = none, number = none;
    };
    struct Arc {
        Node from;
        int to;
    };

    // reading.cpp
    void add_statement(const Constraint& constraint, std::vector<Atom> atoms);
    int add_task(std::optional<Var> start);
    int task_for(Var start);
    void add_tasks();
    void add_bookings();
    void add_booking(const Resource& resource, int number, std::size_t place, int task);
    [[nodiscard]] bool has_modest_numbers() const;

    // meanings.cpp
    void share_starts();
    bool add_choices();
    [[nodiscard]] std::vector<Vars> deciding_variables() const;
    bool add_choice(const Vars& vars, const std::vector<int>& tasks,
                    const std::vector<bool>& decides);
    void add_pauses();
    void derive_meanings();
    bool solve_equations(std::vector<const Statement*>& open);
    bool add_events();
    [[nodiscard]] bool is_known(Var x) const { return store_.fixed(x) || meanings_[x.index()]; }
    void set_meaning(Var x, Form form);
    bool add_to(Form& form, Value factor, Var x) const;
    [[nodiscard]] std::optional<Form> form_of(Var x) const;
    /// The sum less the bound.
    [[nodiscard]] std::optional<Form> form_of(const LinearFields& row, int without = none) const;
    /// 1 under the options in which the atom holds, and 0 under the others.
    [[nodiscard]] std::optional<Form> truth_of(Atom atom) const;
    /// A task's duration as a form, without its pauses.
    [[nodiscard]] Form duration_of(int task) const;

    // ties.cpp
    void read_statements();
    void read_statement(const Statement& statement);
    void read_rule(const Rule& rule, const Guards& guards);
    void add_limit(Form form, const Guards& guards);
    void add_tie(Form form, const Guards& guards);
    void add_changeover(const Form& form, const Guards& guards, bool is_certain);
    void add_opening(Var start, const Domain& values, const Guards& guards);
    void add_calendar(const CalendarFields& rule, Guards guards);
    void for_each_way(int task, const Guards& guards, const std::function<void(Way&, int)>& visit);
    [[nodiscard]] std::vector<Constraint> consequences_of(Atom atom) const;

    // tours.cpp
    void find_successors();
    [[nodiscard]] std::optional<Arc> arc_of(Atom taken) const;
    void for_each_arc_rule(const std::function<void(Arc, const Constraint&)>& visit) const;
    void add_visits();
    void add_tours();
    void add_tour(int tour, const std::vector<std::pair<Arc, Form>>& limits);
    void absorb_machine(int tour_resource);

    // costs.cpp
    void read_cost();
    void add_cost(Value weight, const Expr& expr);
    void add_cost(Value weight, Var x);
    void add_cost(Value weight, const Call& call);
    void add_linear_cost(Value weight, Form form);
    void add_penalty(Value weight, const Constraint& kept);
    bool add_arc_costs(Value weight, Var successor, const std::function<Value(Value)>& cost_at);
    void add_charge(Value weight, const Cases& cases, bool is_step);
    bool with_definition(Var x, const std::function<void(const Expr&)>& use);
    Cases cases_of(const Expr& expr, bool deep);
    Cases cases_of(Value factor, Var x, bool deep);
    Cases cases_of(Value factor, const Call& call, bool deep);
    Cases lower_bounds_of(Var x);
    /// Forms that are all at most 0 if the rule holds.
    std::vector<Form> limits_of(const Rule& rule, bool deep = false);

    const Model& model_;
    Engine& engine_;
    Store& store_;
    Problem made_;
    std::vector<Statement> statements_;
    std::vector<const Resource*> resources_;
    std::vector<std::vector<int>> users_;  // by resource and place in its list: the task
    std::vector<const Rule*> circuits_;
    std::vector<int> tour_resources_;  // by circuit

    // By variable.
    std::vector<std::optional<Form>> meanings_;
    std::vector<int> task_of_;
    std::vector<std::optional<Var>> shared_start_;
    std::vector<Node> node_of_;
    std::vector<std::vector<int>> implications_;  // statements of two parts, by each atom in them
    std::vector<std::vector<int>> mentions_;      // statements that are just one rule

    std::vector<std::shared_ptr<Table>> changeovers_;  // by resource
    std::map<std::vector<Value>, WorkCalendar> calendars_;
    int depth_ = 0;
    std::int64_t steps_left_ = 0;  // definitions that are shared could take exponential time
};

}  // namespace bezzel::scheduling
