#include <algorithm>

#include <boost/pending/disjoint_sets.hpp>

#include <bezzel/solvers/components.hpp>
#include <bezzel/solvers/parallel/model_job.hpp>
#include <bezzel/solvers/solve.hpp>
#include <bezzel/solvers/structure/capped.hpp>
#include <bezzel/solvers/structure/elimination.hpp>

namespace bezzel {
namespace {

/// Fixed variables join nothing. Constraints on them alone make up one component with no variable.
std::vector<Component> open_components(const Model& model, const Store& store) {
    boost::disjoint_sets_with_storage<> sets(model.variable_count());
    std::vector<int> anchors;  // by constraint: one of its open variables, or else variable 0
    for (const Constraint& constraint : model.constraints()) {
        int anchor = 0;
        for (const Var x : constraint->scope()) {
            if (store.fixed(x)) continue;
            if (anchor != 0) sets.union_set(anchor, x.index());
            anchor = x.index();
        }
        anchors.push_back(anchor);
    }
    std::vector<Component> components(model.variable_count());
    for (int x = 0; x < model.variable_count(); ++x) {
        if (!store.fixed(model.var(x))) components[sets.find_set(x)].vars.push_back(x);
    }
    for (std::size_t position = 0; position < anchors.size(); ++position)
        components[sets.find_set(anchors[position])].constraints.push_back(position);
    std::erase_if(components, [](const Component& component) {
        return component.vars.empty() && component.constraints.empty();
    });
    return components;
}

class ComponentCounter {
public:
    ComponentCounter(Collector& collector, const Store& store)
        : collector_(collector), model_(collector.model()), store_(store) {}

    std::optional<Result> run() {
        const std::vector<Component> components = open_components(model_, store_);
        std::vector<std::pair<const Component*, EliminationPlan>> thin;
        std::vector<const Component*> thick;
        bool helps = false;
        for (const Component& component : components) {
            if (component.constraints.empty()) {
                multiply(store_.size(model_.var(component.vars[0])));
            } else if (auto plan = plan_elimination(model_, store_, component)) {
                thin.emplace_back(&component, *std::move(plan));
            } else {
                thick.push_back(&component);
                continue;
            }
            helps = helps || !component.vars.empty();
        }
        if (!helps && thick.size() < 2) return std::nullopt;

        // One component without a solution settles it, so that is looked for before any long count.
        for (const auto& [component, plan] : thin) {
            if (is_open()) multiply(count_thin(*component, plan));
        }
        for (const Component* component : thick) {
            if (is_open() && thick.size() > 1) multiply(search(*component, 1));
        }
        for (const Component* component : thick) {
            if (is_open() && total_ != uncountable) multiply(search(*component, std::nullopt));
        }
        if (stats_.solver.empty()) stats_.solver = "store";
        if (total_) require_countable(*total_);
        collector_.add_count(total_.value_or(0));
        return collector_.finish(total_.has_value(), stats_);
    }

private:
    [[nodiscard]] bool is_open() const { return total_.value_or(0) != 0; }

    void multiply(std::optional<Count> factor) {
        total_ = factor ? std::optional(capped_product(*total_, *factor)) : std::nullopt;
    }

    /// Where solutions are few a search is quicker, so it first gets about as long as the tables
    /// would take.
    std::optional<Count> count_thin(const Component& component, const EliminationPlan& plan) {
        constexpr double cells_per_search_work = 16;
        const double cells_to_set_up_a_search =
            100.0 * static_cast<double>(model_.variable_count() + model_.constraints().size());
        if (plan.cells > cells_to_set_up_a_search) {
            const Model part = alone(component);
            const auto work = static_cast<std::uint64_t>(plan.cells / cells_per_search_work);
            if (const auto result = ModelJob(part, search_options()).try_for(work)) {
                stats_ += result->stats;
                return result->count;
            }
        }
        stats_ += Stats{.solver = "elimination"};
        return count_by_elimination(model_, store_, component, plan, collector_.deadline());
    }

    std::optional<Count> search(const Component& component, std::optional<std::uint64_t> limit) {
        Options options = search_options();
        options.limit = limit;
        const Result result = count_solutions(alone(component), options);
        stats_ += result.stats;
        if (result.status == Status::unknown) return std::nullopt;
        return result.count;
    }

    [[nodiscard]] Options search_options() const {
        Options options = collector_.options();
        options.solver = Solver::csp;
        options.time_limit = collector_.deadline().remaining();
        return options;
    }

    /// The model with this component's constraints only, and every other variable fixed.
    [[nodiscard]] Model alone(const Component& component) const {
        Model part = model_.restricted([&](std::size_t position) {
            return std::ranges::binary_search(component.constraints, position);
        });
        for (int index = 1; index < model_.variable_count(); ++index) {
            const Var x = model_.var(index);
            if (!std::ranges::binary_search(component.vars, index)) part.add(x == store_.min(x));
        }
        return part;
    }

    Collector& collector_;
    const Model& model_;
    const Store& store_;
    std::optional<Count> total_ = 1;  ///< Nothing once the time has run out.
    Stats stats_;
};

}  // namespace

std::optional<Result> count_by_components(Collector& collector, Engine& engine) {
    if (engine.propagate()) return ComponentCounter(collector, engine.store()).run();
    return collector.finish(!engine.store().interrupted(), {.solver = "store"});
}

}  // namespace bezzel
