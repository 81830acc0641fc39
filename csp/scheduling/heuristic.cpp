#include <bezzel/csp/scheduling/builder.hpp>
#include <bezzel/csp/scheduling/dispatch.hpp>
#include <bezzel/csp/scheduling/evolution.hpp>

namespace bezzel::scheduling {

Schedule greedy_schedule(const Workload& workload, const Network& network, Random* random) {
    if (workload.tasks.empty()) return {};
    std::vector<Value> keys = latest_ends(workload, network, random);
    if (is_shop(workload, network)) return dispatch(workload, network, keys);
    return Builder(workload, network).build(std::move(keys));
}

std::unique_ptr<Search> make_heuristic(Collector& collector, std::uint64_t seed,
                                       std::shared_ptr<const Brief> brief) {
    if (brief->workload.tasks.empty()) return nullptr;
    if (brief->workload.aims_at_makespan() && is_shop(brief->workload, brief->network))
        return make_tabu_search(collector, seed, std::move(brief));
    return make_shuffle_search(collector, seed, std::move(brief));
}

}  // namespace bezzel::scheduling
