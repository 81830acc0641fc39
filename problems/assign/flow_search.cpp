// Branch and bound on a min-cost flow. The flow knows nothing of pairs, so without them its first
// answer is optimal. Where it breaks a pair's rule at some place, the search splits in two cases
// that each rule that out, and follows the cheaper one first.

#include <bezzel/csp/propagation/assignment/transport.hpp>
#include <bezzel/problems/assign/heuristics.hpp>

namespace bezzel::assign {
namespace {

class FlowSearch final : public Search {
public:
    FlowSearch(Collector& collector, std::shared_ptr<const Task> task)
        : collector_(collector),
          task_(std::move(task)),
          flow_({task_, &task_->placements}, task_->ranges) {}

    Outcome run(std::uint64_t work) override {
        constexpr std::uint64_t looks_per_unit = 8;
        effort_ = 0;
        if (stats_.nodes == 0) {
            examine({});
            if (!open_.empty()) collector_.raise_bound(open_[0].bound);
        }
        while (!open_.empty() && !stopped_) {
            if (effort_ / looks_per_unit > work && collector_.has_solution())
                return Outcome::paused;
            if (effort_ / looks_per_unit > std::max<std::uint64_t>(work, first_dive_)) {
                first_dive_ = 0;
                return Outcome::paused;
            }
            const Node node = std::move(open_.back());
            open_.pop_back();
            if (node.bound <= collector_.cutoff()) split(node);
        }
        return stopped_ ? Outcome::stopped : Outcome::exhausted;
    }

    [[nodiscard]] Stats stats() const override { return stats_; }

private:
    struct Demand {
        int item, place;
        bool there;  // or else anywhere but there
    };
    struct Node {
        std::vector<Demand> demands;
        Value bound;
        Pair broken;
        int place;  // of its first item
    };

    void split(const Node& node) {
        const auto& [first, second, together] = node.broken;
        const std::size_t before = open_.size();
        for (const bool there : {false, true}) {
            std::vector<Demand> demands = node.demands;
            demands.push_back({first, node.place, there});
            if (together || there) demands.push_back({second, node.place, together && there});
            examine(std::move(demands));
        }
        if (open_.size() == before + 2 && open_[before].bound < open_.back().bound)
            std::swap(open_[before], open_.back());
    }

    /// False if that leaves some item no place.
    bool impose(const std::vector<Demand>& demands) {
        for (std::vector<bool>& allowed : flow_.allowed) allowed.assign(allowed.size(), true);
        for (const auto& [item, place, there] : demands) {
            std::vector<bool>& allowed = flow_.allowed[item];
            for (std::size_t k = 0; k < allowed.size(); ++k) {
                if ((task_->placements[item][k].place == place) != there) allowed[k] = false;
            }
            if (std::count(allowed.begin(), allowed.end(), true) == 0) return false;
        }
        return true;
    }

    /// Solves one case. It either ends in a solution, is ruled out, or joins the open ones.
    void examine(std::vector<Demand> demands) {
        ++stats_.nodes;
        const bool solved =
            impose(demands) && flow_.solve([&] { return !collector_.deadline().passed(); });
        effort_ += flow_.effort() + 200;
        stopped_ = stopped_ || collector_.deadline().passed();
        if (!solved || flow_.cost() > collector_.cutoff()) return;
        for (const Pair& pair : task_->pairs) {
            const int place = flow_.chosen(pair.first).place;
            const bool same = place == flow_.chosen(pair.second).place;
            if (pair.together ? same : !same || place == task_->nowhere()) continue;
            open_.push_back({std::move(demands), flow_.cost(), pair, place});
            return;
        }
        std::vector<Placement> chosen;
        for (int item = 0; item < std::ssize(task_->placements); ++item)
            chosen.push_back(flow_.chosen(item));
        if (!task_->offer(collector_, chosen)) stopped_ = true;
    }

    Collector& collector_;
    std::shared_ptr<const Task> task_;
    Transport flow_;
    std::vector<Node> open_;
    std::uint64_t effort_ = 0;
    std::uint64_t first_dive_ = 10'000'000;  // work that it may take at once for a first solution
    bool stopped_ = false;
    Stats stats_{.solver = "flow"};
};

}  // namespace

std::unique_ptr<Search> make_flow_search(Collector& collector, std::shared_ptr<const Task> task) {
    return std::make_unique<FlowSearch>(collector, std::move(task));
}

}  // namespace bezzel::assign
