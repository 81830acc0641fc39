#include <bezzel/solvers/textbook/agenda.hpp>

namespace bezzel::textbook {

Stage make_stage(const Network& network, const std::vector<int>& vars, const Options& options) {
    Stage stage{{{}, options.order, options.values}};
    for (const int x : vars) stage.phase.vars.push_back(network.model().var(x));
    return stage;
}

std::vector<Stage> default_stages(const Network& network, const Options& options) {
    std::vector<Stage> stages;
    if (options.fixed_search) {
        for (Phase phase : network.model().phases()) {
            if (options.order != VarOrder::automatic) phase.order = options.order;
            if (options.values != ValueOrder::automatic) phase.values = options.values;
            stages.push_back({std::move(phase)});
        }
    }
    stages.push_back(make_stage(network, network.unknowns(), options));
    return stages;
}

Agenda::Agenda(State& state, Looks looks, const Options& options, const std::vector<Stage>& stages)
    : state_(state), options_(options), view_(state, looks), heuristics_(view_, options) {
    std::vector<bool> taken(state.network().size());
    for (const bool distinguishes : {true, false}) {
        for (const Stage& whole : stages) {
            Stage part{{{}, whole.phase.order, whole.phase.values}, whole.keeps_order};
            for (const Var var : whole.phase.vars) {
                const int x = var.index();
                if (state.distinguishes(x) != distinguishes || taken[x] ||
                    state.network().is_given(x))
                    continue;
                taken[x] = true;
                part.phase.vars.push_back(var);
                slots_.push_back({static_cast<int>(stages_.size()), var});
            }
            stages_.push_back(std::move(part));
        }
    }
}

Var Agenda::choose_variable(const Slot& slot) {
    const Stage& stage = stages_[slot.stage];
    const VarOrder order = stage.phase.order;
    const bool in_input_order = order == VarOrder::automatic || order == VarOrder::input;
    if (stage.keeps_order || (in_input_order && !options_.choose_variable)) return slot.var;

    candidates_.clear();
    for (const Var x : stage.phase.vars) {
        if (!state_.assigned(x.index())) candidates_.push_back(x);
    }
    state_.poll().tick(stage.phase.vars.size());
    return candidates_[heuristics_.choose_variable(candidates_, order)];
}

void Agenda::choose(kernel::Choice& choice) {
    const Slot& slot = slots_[state_.depth()];
    const Var var = choose_variable(slot);
    const int x = var.index();
    choice.start(state_, x);

    const ValueOrder order = stages_[slot.stage].phase.values;
    const bool ascending = order == ValueOrder::automatic || order == ValueOrder::min;
    if (ascending && !var.is_negated() && !options_.order_values) return;

    values_.clear();
    for (const int value : choice.values)
        values_.push_back(var.from_raw(state_.network().values(x)[value]));
    if (var.is_negated()) std::ranges::reverse(values_);
    heuristics_.order_values(var, values_, order);
    for (std::size_t i = 0; i < values_.size(); ++i)
        choice.values[i] = view_.position(x, var.to_raw(values_[i]));
}

}  // namespace bezzel::textbook
