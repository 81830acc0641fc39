#include <bezzel/csp/constraints/kinds.hpp>
#include <bezzel/csp/error.hpp>
#include <bezzel/solvers/packing/methods.hpp>
#include <bezzel/solvers/packing/search.hpp>

namespace bezzel {
namespace packing {
namespace {

/// Without a global constraint to say so, long sums must be a fair part of the model. One with
/// times or sequences has its difficulty there, whatever its items choose.
bool is_worth_reading(const Model& model) {
    std::size_t size = 0, in_sums = 0, sums = 0;
    bool has_sequences = false, has_weights = false;
    for (const Constraint& constraint : model.constraints()) {
        const RuleKind tag = constraint->tag();
        if (tag == RuleKind::bin_packing || tag == RuleKind::assignment) return true;
        has_sequences = has_sequences || Resource::covers(tag) || CircuitFields::covers(tag) ||
                        tag == RuleKind::regular;
        const std::size_t length = constraint->scope().size();
        size += length;
        const auto* row = constraint->get_if<LinearFields>();
        const bool is_count = tag == RuleKind::count || tag == RuleKind::cardinality ||
                              tag == RuleKind::all_different;
        if (length < 4 || (row == nullptr && tag != RuleKind::nonlinear && !is_count)) continue;
        in_sums += length;
        sums += is_count ? 2 : 1;
        has_weights = has_weights || tag == RuleKind::nonlinear ||
                      (row != nullptr && std::ranges::any_of(row->coefficients, [](Value one) {
                           return std::abs(one) > 1;
                       }));
    }
    return !has_sequences && sums >= 2 && 8 * in_sums >= size && (has_weights || model.objective());
}

bool has_sizes(const Places& places) {
    return std::ranges::any_of(places.placements, [](const std::vector<Placement>& offered) {
        return std::ranges::any_of(offered, [](const Placement& one) { return one.size > 1; });
    });
}

/// Holds what has been read, and runs one method. Annealing follows a flow that has stopped.
class PackingSearch final : public Search {
public:
    PackingSearch(Collector& collector, std::uint64_t seed, Choices choices)
        : collector_(collector), seed_(seed), choices_(std::move(choices)) {}

    /// False if none suits the model.
    bool pick_a_method() {
        const bool is_sum = choices_.cost && !choices_.cost->has(Form::Kind::peak);
        const bool is_priced = is_sum && !choices_.cost->terms.empty();
        if (is_priced || choices_.bins == 0) places_ = find_places(choices_);
        if (!places_ && choices_.bins == 0) return false;
        // Without costs or sizes, the places are just counts among the other constraints.
        if (places_ && !is_sum && !has_sizes(*places_)) return false;
        if (places_ && is_sum) method_ = make_flow_search(collector_, seed_, choices_, *places_);
        is_flow_ = method_ != nullptr;
        if (is_flow_) return true;
        if (!is_priced || !places_) {
            std::optional<Bins> bins =
                places_ ? find_bins(choices_, *places_) : find_bins(choices_);
            if (bins) method_ = make_bin_search(collector_, seed_, choices_, *std::move(bins));
        }
        if (!method_ && places_ && (is_sum || !collector_.optimising()))
            method_ = make_annealing(collector_, seed_, choices_, *places_);
        return method_ != nullptr;
    }

    Outcome run(std::uint64_t work) override {
        const Outcome outcome = method_->run(work);
        if (outcome != Outcome::stopped || !is_flow_ || collector_.deadline().passed())
            return outcome;
        is_flow_ = false;
        stats_ = method_->stats();
        work_ = *method_->work();
        method_ = make_annealing(collector_, seed_, choices_, *places_);
        return Outcome::paused;
    }

    [[nodiscard]] bool is_close() const override { return method_->is_close(); }
    [[nodiscard]] Stats stats() const override { return Stats(stats_) += method_->stats(); }
    [[nodiscard]] std::optional<std::uint64_t> work() const override {
        return work_ + *method_->work();
    }

private:
    Collector& collector_;
    std::uint64_t seed_;
    Choices choices_;
    std::optional<Places> places_;
    std::unique_ptr<Search> method_;
    bool is_flow_ = false;
    Stats stats_;  // of the flow, like the next
    std::uint64_t work_ = 0;
};

}  // namespace
}  // namespace packing

std::unique_ptr<Search> make_packing_search(Collector& collector, std::uint64_t seed) {
    if (!packing::is_worth_reading(collector.model())) return nullptr;
    auto choices = packing::read_choices(collector.model(), collector.deadline());
    if (!choices) return nullptr;
    auto search = std::make_unique<packing::PackingSearch>(collector, seed, *std::move(choices));
    try {
        if (search->pick_a_method()) return search;
    } catch (const Error&) {
        // Its numbers are too large, or an item has too many values to list.
    }
    return nullptr;
}

}  // namespace bezzel
