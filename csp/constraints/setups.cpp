#include <numeric>

#include <fmt/core.h>

#include <bezzel/csp/constraints/no_overlap.hpp>
#include <bezzel/csp/constraints/setups.hpp>
#include <bezzel/csp/engine.hpp>
#include <bezzel/csp/error.hpp>
#include <bezzel/csp/propagation/resources/neighbours.hpp>

namespace bezzel {

namespace {

using SetupTable = std::vector<std::vector<Value>>;

SetupTable shortest_ways_in(SetupTable ways) {
    for (std::size_t via = 0; via < ways.size(); ++via) {
        for (std::vector<Value>& from : ways) {
            for (std::size_t to = 0; to < ways.size(); ++to)
                from[to] = std::min(from[to], from[via] + ways[via][to]);
        }
    }
    return ways;
}

class MachineWithSetups final : public SetupFields {
public:
    using SetupFields::SetupFields;

    [[nodiscard]] std::string kind() const override { return "no_overlap_with_setups"; }

    [[nodiscard]] bool check(Tuple values) const override {
        const std::optional<Value> sum = total_of(values);
        return sum && (!total() || *sum == values.back());
    }

    void validate(const Model& model) const override {
        Resource::validate(model);
        if (Wide{times().longest()} * (std::ssize(tasks()) + 1) > max_value)
            throw Error("its set-up times could add up to more than 2^60");
    }

    void post(Engine& engine) const override {
        Value shortest = max_value;
        for (const Task& task : tasks())
            shortest = std::clamp<Value>(engine.store().min(task.duration), 0, shortest);
        const auto self = std::static_pointer_cast<const SetupFields>(shared_from_this());
        post_machine_with_gaps(engine, tasks(), [self, shortest](std::size_t a, std::size_t b) {
            return self->least_gap(a, b, shortest);
        });
        post_neighbours(engine, self, shortest);
    }
};

}  // namespace

SetupTimes::SetupTimes(SetupTable table, std::vector<Value> initial) {
    const std::size_t size = table.size();
    if (!initial.empty() && initial.size() != size)
        throw Error(
            fmt::format("there are {} families but {} initial set-up times", size, initial.size()));
    Data data;
    const auto note = [&](Value time) {
        if (time < 0) throw Error(fmt::format("a set-up time is {}", time));
        data.longest = std::max(data.longest, checked(time));
    };
    std::ranges::for_each(initial, note);
    data.least_in.assign(size, max_value);
    for (const std::vector<Value>& row : table) {
        if (row.size() != size)
            throw Error(fmt::format("a table of set-up times has {} rows, and one of {} columns",
                                    size, row.size()));
        std::ranges::for_each(row, note);
        data.least_out.push_back(std::ranges::min(row));
        for (std::size_t to = 0; to < size; ++to)
            data.least_in[to] = std::min(data.least_in[to], row[to]);
    }
    constexpr std::size_t most_families_closed = 128;  // it takes cubic time
    if (size <= most_families_closed) data.shortest_ways = shortest_ways_in(table);
    data.table = std::move(table);
    data.initial = std::move(initial);
    data_ = std::make_shared<const Data>(std::move(data));
}

Value SetupTimes::least_detour(int from, int to) const {
    const Value out_and_in = data_->least_out[from] + data_->least_in[to];
    return data_->shortest_ways.empty() ? out_and_in
                                        : std::max(out_and_in, data_->shortest_ways[from][to]);
}

SetupFields::SetupFields(const Tasks& tasks, SetupTimes times, std::vector<int> families,
                         std::optional<Var> total)
    : Resource(tasks, Vars(tasks.size(), 1), 1, RuleKind::no_overlap_setups, total),
      times_(std::move(times)),
      families_(std::move(families)),
      total_(total) {
    const std::size_t known = times_.table().size();
    if (families_.empty() && (known == tasks.size() || tasks.empty())) {
        families_.resize(tasks.size());
        std::iota(families_.begin(), families_.end(), 0);
    }
    if (families_.size() != tasks.size())
        throw Error(fmt::format("there are {} tasks but {} {}", tasks.size(),
                                families_.empty() ? known : families_.size(),
                                families_.empty() ? "rows of set-up times" : "families"));
    for (const int family : families_) {
        if (family < 0 || std::cmp_greater_equal(family, known))
            throw Error(fmt::format("the set-up times have no family {}", family));
    }
}

std::optional<Value> SetupFields::total_of(Tuple values) const {
    std::vector<Placed> line = placed(values);
    std::ranges::sort(line, {},
                      [](const Placed& one) { return std::tuple(one.start, one.end, one.task); });
    Value sum = 0;
    const Placed* last = nullptr;
    for (const Placed& next : line) {
        if (next.end < next.start) return std::nullopt;
        if (last != nullptr || !times_.initial().empty()) {
            const Value time = last != nullptr ? setup(last->task, next.task)
                                               : times_.initial()[families_[next.task]];
            if (next.start < (last != nullptr ? last->end : 0) + time) return std::nullopt;
            sum += time;
        }
        last = &next;
    }
    return sum;
}

Constraint no_overlap_with_setups(const Tasks& tasks, const SetupTimes& times,
                                  std::vector<int> families, std::optional<Var> total) {
    return make_constraint<MachineWithSetups>(tasks, times, std::move(families), total);
}

}  // namespace bezzel
