#include <span>

#include <bezzel/solvers/scheduling/sequencing.hpp>

namespace bezzel::scheduling {

Sequencing::Sequencing(const Workload& shop, const PrecedenceGraph& graph)
    : shop_(shop), graph_(graph), nodes_(shop.size() + 1), is_carried_(shop.size() + 1) {
    for (int i = 0; i < shop.size(); ++i) {
        const Work& task = shop.tasks[i];
        has_changeovers_ = has_changeovers_ || !task.changeovers.empty();
        if (graph.followers[i].empty()) job_ends_.push_back(i + 1);
        nodes_[i + 1].lead = task.earliest;
        for (const auto [earlier, lag] : task.after) {
            nodes_[i + 1].job_before = earlier + 1;
            nodes_[earlier + 1].job_after = i + 1;
            nodes_[i + 1].lead = nodes_[earlier + 1].trail = lag;
        }
    }
    if (!shop.aims_at_makespan() || shop.cost_terms[0].ends.empty()) return;
    const Value least = std::ranges::min(shop.cost_terms[0].ends, {}, &Link::lag).lag;
    for (const auto [task, lag] : shop.cost_terms[0].ends) {
        if (nodes_[task + 1].job_after == none) nodes_[task + 1].trail = lag - least;
    }
}

void Sequencing::load(const Schedule& rough) {
    // Among equal starts, operations of no length come first, but never against their job's order.
    std::vector<std::pair<Value, bool>> keys(nodes_.size(), {-4 * max_value, false});
    order_.clear();
    for (const int i : graph_.order) {
        keys[i + 1] = std::max({rough.starts[i], shop_.end_of(rough, i) > rough.starts[i]},
                               keys[nodes_[i + 1].job_before]);
        order_.push_back(i + 1);
    }
    std::ranges::stable_sort(order_, {}, [&](int operation) { return keys[operation]; });

    first_.assign(shop_.capacities.size(), none);
    for (int place = shop_.size() - 1; place >= 0; --place) {
        nodes_[order_[place]].place = place;
        link(order_[place], rough.choices[order_[place] - 1], none);
    }
    update(0, shop_.size() - 1);
}

void Sequencing::save(Schedule& schedule) const {
    schedule.starts.resize(shop_.size());
    schedule.choices.resize(shop_.size());
    for (int i = 0; i < shop_.size(); ++i) {
        schedule.starts[i] = nodes_[i + 1].start();
        schedule.choices[i] = nodes_[i + 1].choice;
    }
    schedule.cost = shop_.cost_of(schedule);
}

void Sequencing::set_before(int operation, int before) {
    if (operation == none) return;
    nodes_[operation].before = before;
    nodes_[operation].changeover = changeover(before, operation);
}

void Sequencing::link(int operation, int choice, int before) {
    Node& node = nodes_[operation];
    const Mode& mode = shop_.tasks[operation - 1].modes[choice];
    node.choice = choice;
    node.machine = mode.uses[0].resource;
    node.duration = mode.duration;
    node.after =
        std::exchange(before == none ? first_[node.machine] : nodes_[before].after, operation);
    set_before(operation, before);
    set_before(node.after, operation);
}

void Sequencing::move(int operation, int choice, int before) {
    const Node& node = nodes_[operation];
    (node.before == none ? first_[node.machine] : nodes_[node.before].after) = node.after;
    set_before(node.after, node.before);
    link(operation, choice, before);

    int first_place = node.place;
    int last_place = node.place;
    if (before != none && nodes_[before].place > node.place) {
        last_place = nodes_[before].place;
        carry<1>(operation, last_place);
    } else if (node.after != none && nodes_[node.after].place < node.place) {
        first_place = nodes_[node.after].place;
        carry<-1>(operation, first_place);
    }
    update(first_place, last_place);
}

/// Mends the order: `operation` goes past `last_place`, and takes along all that depends on it.
template <int step>
void Sequencing::carry(int operation, int last_place) {
    int free_place = nodes_[operation].place;
    const auto settle = [&](int settled) {
        nodes_[settled].place = free_place;
        order_[free_place] = settled;
        free_place += step;
    };
    for (int place = free_place; place != last_place + step; place += step) {
        const int other = order_[place];
        const Node& node = nodes_[other];
        if (other == operation || is_carried_[step > 0 ? node.before : node.after] != 0 ||
            is_carried_[step > 0 ? node.job_before : node.job_after] != 0) {
            is_carried_[other] = 1;
            carried_.push_back(other);
        } else {
            settle(other);
        }
    }
    for (const int other : carried_) {
        is_carried_[other] = 0;
        settle(other);
    }
    carried_.clear();
}

/// A change between two places affects the ends from the first on, and the tails up to the last.
void Sequencing::update(int first_place, int last_place) {
    for (const int operation : std::span(order_).subspan(first_place)) {
        Node& node = nodes_[operation];
        node.end = std::max(nodes_[node.before].end + node.changeover, ready(node)) + node.duration;
    }
    for (int place = last_place; place >= 0; --place) {
        Node& node = nodes_[order_[place]];
        const Node& after = nodes_[node.after];
        node.tail = std::max(after.changeover + after.tail, rest(node)) + node.duration;
    }
}

Schedule compacted(const Workload& shop, const PrecedenceGraph& graph, const Schedule& schedule) {
    Sequencing sequencing(shop, graph);
    sequencing.load(schedule);
    Schedule compact;
    sequencing.save(compact);
    return compact;
}

}  // namespace bezzel::scheduling
