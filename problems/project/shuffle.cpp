// Looks for good project schedules among the orders in which the Builder may take the tasks. An
// attempt shifts a few tasks in a promising order, builds, and justifies for as long as that helps
// (as in Debels, De Reyck, Leus and Vanhoucke, "A hybrid scatter search/electromagnetism
// meta-heuristic for project scheduling", 2006).

#include <bezzel/problems/project/builder.hpp>
#include <bezzel/problems/project/shuffle.hpp>

namespace bezzel::project {

namespace {

/// A large plan has time for too few attempts to feed a population.
std::size_t population_for(const Plan& plan) { return plan.size() > 1000 ? 1 : 16; }

class ShuffleSearch final : public scheduling::Evolution {
public:
    ShuffleSearch(Collector& collector, std::uint64_t seed, std::shared_ptr<const Plan> plan,
                  scheduling::Encoding encoding, const Schedule& first)
        : Evolution(collector, seed, std::move(encoding), first, population_for(*plan)),
          plan_(std::move(plan)),
          network_(*plan_),
          builder_(*plan_, network_),
          latest_ends_(builder_.latest_ends()),
          best_(first) {}

private:
    void begin_afresh() override {
        keys_ = latest_ends_;
        const auto [least, most] = std::ranges::minmax(keys_);
        const Value noise = 1 + random().below((most - least) / 2 + 1);
        for (Value& key : keys_) key += random().below(noise + 1);
    }

    void begin_from(const Schedule& rough) override {
        constexpr Value grain = 8;  // keys are finer than times, so that ties fall at random
        keys_ = rough.starts;
        const Value farthest = std::ranges::max(keys_) + 1;
        for (Value& key : keys_) key = grain * key + random().below(grain);
        int shifts = 1;
        while (shifts < plan_->size() / 10 && random().below(3) > 0) shifts *= 2;
        for (; shifts > 0; --shifts) {
            const int task = random().below(plan_->size());
            Value reach = 2 * plan_->tasks[task].duration + 1;
            while (reach < farthest && random().below(2) == 0) reach *= 2;
            keys_[task] = grain * (rough.starts[task] + random().between(-reach, reach));
        }
        // A task that goes earlier takes along those it comes after; otherwise they hold it back.
        if (random().below(2) == 0) return;
        for (auto i = network_.order.rbegin(); i != network_.order.rend(); ++i) {
            for (const int later : network_.followers[*i])
                keys_[*i] = std::min(keys_[*i], keys_[later]);
        }
    }

    bool improve(std::uint64_t& work) override {
        const bool beginning = !keys_.empty();
        Schedule next =
            beginning ? builder_.build(std::exchange(keys_, {})) : builder_.justify(best_);
        const bool better = beginning || next.better_than(best_);
        if (beginning || !best_.better_than(next)) best_ = std::move(next);
        work += builder_.take_effort() / 20 + 1;
        return better;
    }

    [[nodiscard]] const Schedule& outcome() const override { return best_; }

    std::shared_ptr<const Plan> plan_;
    Network network_;
    Builder builder_;
    std::vector<Value> latest_ends_;
    std::vector<Value> keys_;  // until the attempt's first schedule is built
    Schedule best_;
};

}  // namespace

SearchFactory shuffle_search(Plan plan, scheduling::Encoding encoding, Schedule first) {
    return [plan = std::make_shared<const Plan>(std::move(plan)), encoding = std::move(encoding),
            first = std::move(first)](Collector& collector, std::uint64_t seed) {
        return std::make_unique<ShuffleSearch>(collector, seed, plan, encoding, first);
    };
}

}  // namespace bezzel::project
