#include <numeric>

#include <bezzel/problems/jobshop/sequencing.hpp>

namespace bezzel::jobshop {

Sequencing::Sequencing(const Shop& shop)
    : shop_(shop), nodes_(shop.size() + 1), order_(shop.size()), is_carried_(shop.size() + 1) {
    for (int i = 0; i < shop.size(); ++i) {
        nodes_[i + 1].job_before = shop.begins_job(i) ? none : i;
        nodes_[i + 1].job_after = shop.ends_job(i) ? none : i + 2;
        if (shop.ends_job(i)) job_ends_.push_back(i + 1);
    }
}

void Sequencing::load(const Schedule& rough) {
    // Among equal starts, operations of no length come first, but never against their job's order.
    std::vector<std::pair<Value, bool>> keys(nodes_.size());
    for (int i = 0; i < shop_.size(); ++i) {
        keys[i + 1] = {rough.starts[i], shop_.chosen(rough, i).duration > 0};
        if (!shop_.begins_job(i)) keys[i + 1] = std::max(keys[i + 1], keys[i]);
    }
    std::iota(order_.begin(), order_.end(), 1);
    std::ranges::stable_sort(order_, {}, [&](int operation) { return keys[operation]; });

    first_.assign(shop_.machine_end, none);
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
    schedule.cost = makespan_;
}

void Sequencing::link(int operation, int choice, int before) {
    Node& node = nodes_[operation];
    const Choice& chosen = shop_.operations[operation - 1].choices[choice];
    node.choice = choice;
    node.machine = chosen.machine;
    node.duration = chosen.duration;
    node.before = before;
    node.after =
        std::exchange(before == none ? first_[node.machine] : nodes_[before].after, operation);
    if (node.after != none) nodes_[node.after].before = operation;
}

void Sequencing::move(int operation, int choice, int before) {
    const Node& node = nodes_[operation];
    (node.before == none ? first_[node.machine] : nodes_[node.before].after) = node.after;
    if (node.after != none) nodes_[node.after].before = node.before;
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
        node.end = std::max(nodes_[node.before].end, nodes_[node.job_before].end) + node.duration;
    }
    for (int place = last_place; place >= 0; --place) {
        Node& node = nodes_[order_[place]];
        node.tail = std::max(nodes_[node.after].tail, nodes_[node.job_after].tail) + node.duration;
    }
    makespan_ = 0;
    for (const int operation : job_ends_) makespan_ = std::max(makespan_, nodes_[operation].end);
}

Schedule compacted(const Shop& shop, const Schedule& schedule) {
    Sequencing sequencing(shop);
    sequencing.load(schedule);
    Schedule compact;
    sequencing.save(compact);
    return compact;
}

}  // namespace bezzel::jobshop
