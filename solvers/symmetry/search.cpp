#include <bezzel/solvers/learning/learner.hpp>
#include <bezzel/solvers/symmetry/lex_leader.hpp>
#include <bezzel/solvers/symmetry/search.hpp>

namespace bezzel {

namespace {

class SymmetrySearch final : public Search {
public:
    SymmetrySearch(Collector& collector, symmetry::ModelGraph graph)
        : collector_(collector), graph_(std::move(graph)), finder_(std::in_place, graph_) {}

    Outcome run(std::uint64_t work) override {
        if (!finder_) return learner_ ? learner_->run(work) : Outcome::stopped;
        constexpr std::uint64_t most_work = 10'000'000;
        for (const std::uint64_t end = finding_ + work; finding_ < end;) {
            const bool has_more = finder_->step();
            finding_ = finder_->work();
            if (has_more && finding_ < most_work) continue;
            start_learning();
            return learner_ ? Outcome::paused : Outcome::stopped;
        }
        return Outcome::paused;
    }

    [[nodiscard]] Stats stats() const override {
        if (!learner_) return {};
        Stats stats = learner_->stats();
        stats.solver = "symmetry";
        return stats;
    }
    [[nodiscard]] std::optional<std::uint64_t> work() const override {
        return finding_ + (learner_ ? *learner_->work() : 0);
    }

private:
    /// A few twins in a corner of the model are not worth a second search.
    [[nodiscard]] bool moves_much() const {
        std::vector<bool> is_moved(graph_.colours.size());
        for (const symmetry::Swap& swap : finder_->swaps()) {
            for (const auto& [node, image] : swap) is_moved[node] = true;
        }
        return 4 * std::ranges::count(is_moved, true) >= std::ssize(is_moved);
    }

    void start_learning() {
        const std::vector<Constraint> constraints =
            symmetry::lex_leader_constraints(collector_.model(), graph_, finder_->swaps());
        const bool pays = !constraints.empty() && moves_much();
        finder_.reset();
        graph_ = {};
        if (!pays) return;
        const auto post = [&](Engine& engine) {
            for (const Constraint& constraint : constraints) engine.post(constraint);
        };
        learner_.emplace(collector_, 0, nullptr, LearnerSetup{.extend = post, .relaxation = false});
    }

    Collector& collector_;
    symmetry::ModelGraph graph_;
    std::optional<symmetry::SwapFinder> finder_;
    std::uint64_t finding_ = 0;  // its work
    std::optional<Learner> learner_;
};

}  // namespace

std::unique_ptr<Search> make_symmetry_search(Collector& collector) {
    constexpr std::size_t largest_graph = 400'000;
    if (collector.goal() != Goal::one) return nullptr;
    std::optional<symmetry::ModelGraph> graph =
        symmetry::graph_of(collector.model(), largest_graph);
    return graph ? std::make_unique<SymmetrySearch>(collector, *std::move(graph)) : nullptr;
}

}  // namespace bezzel
