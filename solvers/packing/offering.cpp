#include <bezzel/solvers/packing/offering.hpp>

namespace bezzel::packing {

Offering::Offering(Collector& collector, const Choices& choices,
                   const std::vector<bool>& is_decided)
    : collector_(collector), choices_(choices) {
    const Model& model = collector.model();
    const auto is_settled = [&](const Form::Term& term) {
        return term.is_of_item() && is_decided[term.index];
    };
    for (int index = 0; index < model.variable_count(); ++index) {
        const std::optional<Form>& meaning = choices.meanings[index];
        variables_.push_back(model.variable(index).domain.min());
        if (meaning && std::ranges::all_of(meaning->terms, is_settled)) settled_.push_back(index);
        work_of_a_check_ += 1 + (meaning ? meaning->terms.size() / 4 : 0);
        needs_completion_ = needs_completion_ || !meaning;
    }
    for (const Constraint& constraint : model.constraints())
        work_of_a_check_ += 4 + constraint->scope().size();
    needs_completion_ = needs_completion_ || std::ranges::count(is_decided, false) > 0 ||
                        std::ranges::any_of(choices.peaks, &Choices::Peak::is_variable);
}

bool Offering::offer(Tuple values) {
    const Value cutoff = collector_.cutoff();
    const bool had_solution = collector_.has_solution();
    choices_.evaluate(values, variables_);
    work_ += work_of_a_check_;
    if (!collector_.model().violation(variables_)) {
        is_wanted_ = collector_.offer(variables_);
    } else if (needs_completion_) {
        complete();
    }
    const bool has_gained =
        collector_.cutoff() < cutoff || collector_.has_solution() != had_solution;
    refusals_ = has_gained ? 0 : refusals_ + 1;
    if (has_gained) own_cutoff_ = collector_.cutoff();
    if (has_gained && completion_) variables_ = collector_.best();
    return has_gained;
}

void Offering::complete() {
    const std::uint64_t before = completion_ ? completion_->work() : 0;
    if (!completion_) completion_.emplace(collector_, Vars());
    std::vector<Atom> atoms;
    for (const int index : settled_) atoms.push_back(Var::numbered(index) == variables_[index]);
    is_wanted_ = completion_->offer_under(atoms);
    work_ += completion_->work() - before;
}

bool Offering::leads(double margin) const {
    constexpr int few_refusals = 8;
    return own_cutoff_ && refusals_ < few_refusals &&
           static_cast<double>(*own_cutoff_ - collector_.cutoff()) <= margin;
}

bool Offering::is_over() const {
    constexpr int most_refusals = 100;
    return !is_wanted_ || refusals_ > most_refusals || collector_.deadline().passed();
}

Value wanted_cost(const Collector& collector) {
    if (!collector.optimising()) return 0;
    const Model& model = collector.model();
    return std::min(collector.cutoff(), model.bounds(model.objective()->cost).max);
}

}  // namespace bezzel::packing
