// Looks for good schedules among the orders in which the Builder may take the tasks. An
// attempt shifts a few tasks in a promising order, builds, and justifies for as long as that helps
// (as in Debels, De Reyck, Leus and Vanhoucke, "A hybrid scatter search/electromagnetism
// meta-heuristic for project scheduling", 2006).

#include <bezzel/solvers/scheduling/builder.hpp>
#include <bezzel/solvers/scheduling/evolution.hpp>

namespace bezzel::scheduling {

namespace {

class ShuffleSearch final : public Evolution {
public:
    ShuffleSearch(Setting setting, std::size_t population)
        : Evolution(std::move(setting), population), builder_(workload(), graph()) {}

private:
    void begin_afresh() override {
        keys_ = latest_ends(workload(), graph(), &random());
        choices_.clear();
        const auto [least, most] = std::ranges::minmax(keys_);
        const Value noise = 1 + random().below((most - least) / 2 + 1);
        for (Value& key : keys_) key += random().below(noise + 1);
    }

    void begin_from(const Schedule& rough) override {
        constexpr Value grain = 8;  // keys are finer than times, so that ties fall at random
        keys_ = rough.starts;
        choices_ = rough.choices;
        const Value farthest = std::ranges::max(keys_) + 1;
        for (Value& key : keys_) key = grain * key + random().below(grain);
        int shifts = 1;
        while (shifts < workload().size() / 10 && random().below(3) > 0) shifts *= 2;
        for (; shifts > 0; --shifts) {
            const int task = random().below(workload().size());
            Value reach = 2 * workload().tasks[task].shortest() + 1;
            choices_[task] = Builder::any_mode;
            while (reach < farthest && random().below(2) == 0) reach *= 2;
            keys_[task] = grain * (rough.starts[task] + random().between(-reach, reach));
        }
        // A task that goes earlier takes along those it comes after; otherwise they hold it back.
        if (random().below(2) == 0) return;
        for (auto i = graph().order.rbegin(); i != graph().order.rend(); ++i) {
            for (const Link link : graph().followers[*i]) {
                if (graph().leads_forward(*i, link.task))
                    keys_[*i] = std::min(keys_[*i], keys_[link.task]);
            }
        }
    }

    bool improve(std::uint64_t& work) override {
        const bool beginning = !keys_.empty();
        Schedule next = beginning ? builder_.build(std::exchange(keys_, {}), choices_)
                                  : builder_.justify(best_);
        const bool better = beginning || next.better_than(best_);
        if (beginning || !best_.better_than(next)) best_ = std::move(next);
        work += builder_.take_effort() / 20 + 1;
        return better;
    }

    [[nodiscard]] const Schedule& outcome() const override { return best_; }

    Builder builder_;
    std::vector<Value> keys_;  // until the attempt's first schedule is built
    std::vector<int> choices_;
    Schedule best_{.overrun = 1};
};

}  // namespace

std::unique_ptr<Search> make_shuffle_search(Setting setting) {
    // A large workload has time for too few attempts to feed a population.
    const std::size_t population = setting.instance.workload.size() <= 1000 ? 16 : 1;
    return std::make_unique<ShuffleSearch>(std::move(setting), population);
}

}  // namespace bezzel::scheduling
