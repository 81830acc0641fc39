#include <numeric>

#include <bezzel/csp/constraints/kinds.hpp>
#include <bezzel/solvers/scheduling/interpreter.hpp>
#include <bezzel/solvers/scheduling/reading.hpp>

namespace bezzel::scheduling {

namespace {

/// Whether the rule is dear to propagate, and would give no variable its value.
bool only_checks(const Rule& rule) {
    const auto* switched = rule.get_if<ConditionalFields>();
    if (switched != nullptr)
        return !switched->exact && switched->inner->tag() == RuleKind::membership;
    if (rule.tag() != RuleKind::any_of) return rule.get_if<Resource>() != nullptr;
    const auto parts = [&](RuleKind tag) {
        return std::ranges::count(rule.as<JunctionFields>().parts(), tag,
                                  [](const Constraint& part) { return part->tag(); });
    };
    return parts(RuleKind::linear) > 1 || parts(RuleKind::membership) > 0;
}

Model without_checks(const Model& model) {
    return model.restricted([&](std::size_t i) { return !only_checks(*model.constraints()[i]); });
}

/// Makes the atom true, or else false. False if neither can be.
bool prefer_atom(Engine& engine, Atom atom) {
    Store& store = engine.store();
    if (store.is_true(atom) || store.is_false(atom) || engine.decide(atom)) return true;
    store.backtrack_to(store.level() - 1);
    return !store.interrupted() && store.enforce(!atom) && engine.propagate();
}

bool fix_low(Engine& engine, Var x) {
    constexpr int most_tries = 64;
    for (int tries = 0; !engine.store().fixed(x); ++tries) {
        if (tries == most_tries || !prefer_atom(engine, x <= engine.store().min(x))) return false;
    }
    return true;
}

}  // namespace

Interpreter::Interpreter(const Collector& collector)
    : model_(collector.model()),
      engine_(without_checks(model_), false, Inference::automatic, collector.deadline()) {}

bool Interpreter::read() {
    std::optional<Problem> made =
        engine_.propagate() ? read_problem(model_, engine_) : std::nullopt;
    if (!made || engine_.store().interrupted()) return false;
    problem_ = *std::move(made);
    return true;
}

Plan Interpreter::plan_of(Tuple values) const {
    const auto value = [&](Var x) { return x.from_raw(values[x.index()]); };
    Plan plan;
    for (const Choice& choice : problem_.choices) {
        const auto holds = [&](Atom atom) { return holds_at(atom, value(subject_of(atom))); };
        plan.options.push_back(*std::find_if(
            choice.usable.begin(), choice.usable.end() - 1,
            [&](int option) { return std::ranges::all_of(choice.options[option], holds); }));
    }
    for (const Activity& task : problem_.tasks)
        plan.starts.push_back(task.start ? value(*task.start) : 0);
    plan.order.resize(plan.starts.size());
    std::iota(plan.order.begin(), plan.order.end(), 0);
    std::ranges::stable_sort(plan.order, {}, [&](int task) { return plan.starts[task]; });
    return plan;
}

/// The options, and the arcs of the tours.
std::vector<Atom> Interpreter::decisions_in(const Plan& plan) const {
    std::vector<Atom> atoms;
    for (std::size_t choice = 0; choice < plan.options.size(); ++choice)
        std::ranges::copy(problem_.choices[choice].options[plan.options[choice]],
                          std::back_inserter(atoms));
    std::vector<int> last(problem_.resources.size(), none);
    for (const int task : plan.order) {
        for (const Booking& booking : problem_.tasks[task].ways[0].machines) {
            const Vars& successors = problem_.resources[booking.resource].successors;
            const int from = std::exchange(last[booking.resource], booking.family);
            if (!successors.empty() && from != none)
                atoms.push_back(successors[from] == booking.family);
        }
    }
    return atoms;
}

bool Interpreter::impose_exactly(Store& store, const Plan& plan) const {
    for (int task = 0; task < problem_.size(); ++task) {
        const std::optional<Var> start = problem_.tasks[task].start;
        if (start && !store.assign(*start, plan.starts[task])) return false;
    }
    return std::ranges::all_of(decisions_in(plan), [&](Atom atom) { return store.enforce(atom); });
}

bool Interpreter::impose_loosely(Engine& engine, const Plan& plan) const {
    for (const Atom atom : decisions_in(plan)) {
        if (!prefer_atom(engine, atom)) return false;
    }
    std::vector<int> order(problem_.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, {}, [&](int task) { return plan.starts[task]; });
    return std::ranges::all_of(order, [&](int task) {
        const std::optional<Var> start = problem_.tasks[task].start;
        return !start ||
               (prefer_atom(engine, *start >= plan.starts[task]) && fix_low(engine, *start));
    });
}

std::optional<std::vector<Value>> Interpreter::solution_from(Engine& engine, const Plan& plan,
                                                             bool is_exact) {
    Store& store = engine.store();
    if (!engine.propagate()) return std::nullopt;
    store.push_level();
    bool is_whole =
        is_exact ? impose_exactly(store, plan) && engine.propagate() : impose_loosely(engine, plan);
    const auto values_in = [&](const Rule& rule) {
        std::vector<Value> values;
        for (const Var x : rule.scope()) values.push_back(store.min(x));
        checking_ += 2 + values.size();
        return values;
    };
    for (const Constraint& constraint : model_.constraints()) {
        checking_ += 1 + constraint->scope().size() / 2;
        const auto* machine = constraint->get_if<SetupFields>();
        if (!is_whole || !is_exact || machine == nullptr || !machine->total()) continue;
        const std::optional<Value> total = machine->total_of(values_in(*machine));
        is_whole = total && store.assign(*machine->total(), *total) && engine.propagate();
    }
    if (model_.objective()) {
        for (const auto& [coefficient, x] : model_.objective()->terms)
            is_whole = is_whole && fix_low(engine, coefficient < 0 ? -x : x);
        if (model_.objective()->maximize)
            is_whole = is_whole && fix_low(engine, model_.objective()->cost);
    }
    for (int i = 0; is_whole && i < model_.variable_count(); ++i)
        is_whole = fix_low(engine, Var::numbered(i));
    std::vector<Value> values = store.values(model_.variable_count());
    store.backtrack_to(0);
    return is_whole && !model_.violation(values) ? std::optional(std::move(values)) : std::nullopt;
}

bool Interpreter::offer(Collector& collector, const Plan& plan) {
    constexpr int patience = 4;
    std::optional<std::vector<Value>> values = solution_from(engine_, plan, true);
    if (values) credit_ += patience;
    if (!values && !collector.deadline().passed()) {
        if (!full_engine_)
            full_engine_.emplace(model_, false, Inference::automatic, collector.deadline());
        values = solution_from(*full_engine_, plan, false);
    }
    return values ? collector.offer(*values) : --credit_ > -patience * patience;
}

std::uint64_t Interpreter::work() const {
    return checking_ + engine_.work() + (full_engine_ ? full_engine_->work() : 0);
}

}  // namespace bezzel::scheduling
