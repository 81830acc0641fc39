#include <cmath>

#include <bezzel/csp/constraints/rule_kind.hpp>
#include <bezzel/solvers/local/tours.hpp>

namespace bezzel::local {

namespace {

constexpr float closed_arc = 1e30F;

}  // namespace

int Tours::Tour::steps(int from, int to) const {
    const int ahead = nodes[to].place - nodes[from].place;
    return ahead < 0 ? ahead + length() : ahead;
}

int Tours::Tour::after(int node, int count) const {
    const int place = nodes[node].place + count;
    return order[place < 0 ? place + length() : place >= length() ? place - length() : place];
}

Tours::Tours(Walk& walk) : walk_(walk), tour_of_(walk.graph.inputs.size(), -1) {
    for (int number = 0; number < std::ssize(walk.graph.nodes); ++number) {
        const Graph::Node& node = walk.graph.nodes[number];
        if (node.kind != Graph::Kind::violation) continue;
        const RuleKind tag = walk.graph.rules[node.subject]->tag();
        if (tag == RuleKind::circuit || tag == RuleKind::subcircuit) add_tour(number);
    }
}

/// Only if each successor is a constant, or an input that no other is.
void Tours::add_tour(int violation) {
    constexpr int fewest_nodes = 4, most_nodes = 4000;
    const int size = walk_.graph.nodes[violation].arity;
    if (size < fewest_nodes || size > most_nodes) return;
    const Rule& rule = *walk_.graph.rules[walk_.graph.nodes[violation].subject];
    Tour tour{.may_skip = rule.tag() == RuleKind::subcircuit};
    std::vector<bool> is_taken(tour_of_.size());
    for (int argument = violation - size; argument < violation; ++argument) {
        const auto& [terms, constant] = walk_.graph.nodes[argument].form;
        Node& node = tour.nodes.emplace_back(Node{.offset = constant});
        if (terms.empty()) continue;
        node.input = terms[0].node;
        if (terms.size() > 1 || terms[0].is_statement || terms[0].coefficient != 1 ||
            node.input >= walk_.graph.limit() || tour_of_[node.input] >= 0 || is_taken[node.input])
            return;
        is_taken[node.input] = true;
    }
    for (const Node& node : tour.nodes) {
        if (node.input >= 0) tour_of_[node.input] = static_cast<int>(tours_.size());
    }
    tours_.push_back(std::move(tour));
}

void Tours::measure(Tour& tour) {
    constexpr std::size_t most_nearest = 8;
    const int size = static_cast<int>(tour.nodes.size());
    Evaluator& evaluator = walk_.evaluator;
    for (Node& node : tour.nodes) {
        node.costs.assign(size, closed_arc);
        const Value before = walk_.cost();
        const int first = walk_.below(size);  // so that ties fall differently for each node
        for (int i = 0; i < size; ++i) {
            const int to = (first + i) % size;
            if (!tour.may_skip && &node == &tour.nodes[to]) continue;
            if (node.input < 0 ? to != node.offset : !walk_.allows(node.input, to - node.offset))
                continue;
            node.nearest.push_back(to);
            node.costs[to] = 0;
            if (node.input < 0 || walk_.collector.deadline().passed()) continue;
            evaluator.assign(node.input, to - node.offset);
            evaluator.settle(Wiring::early);
            evaluator.settle(Wiring::late);
            node.costs[to] = static_cast<float>(walk_.cost() - before);
            evaluator.undo();
        }
        std::ranges::stable_sort(node.nearest, {}, [&](int to) { return node.costs[to]; });
        node.nearest.resize(std::min(node.nearest.size(), most_nearest));
        walk_.effort += 8 * static_cast<std::uint64_t>(size);
    }
    tour.is_measured = true;
}

/// Leaves the order empty unless the nodes that are not skipped make one cycle.
void Tours::follow(Tour& tour) {
    const Value size = std::ssize(tour.nodes);
    int visited = 0, first = 0;
    tour.order.clear();
    tour.is_stale = false;
    walk_.effort += tour.nodes.size();
    for (int number = 0; number < size; ++number) {
        Node& node = tour.nodes[number];
        const Value next = node.offset + (node.input < 0 ? 0 : walk_.evaluator.value(node.input));
        node.next = static_cast<int>(std::clamp<Value>(next, 0, size - 1));
        node.place = -1;
        if (node.next != number || node.costs[number] == closed_arc) ++visited, first = number;
    }
    tour.reversing.assign(1, 0);
    int at = first;
    for (; tour.nodes[at].place < 0; at = tour.nodes[at].next) {
        Node& node = tour.nodes[at];
        node.place = tour.length();
        tour.order.push_back(at);
        const float back = tour.nodes[node.next].costs[at];
        const double added = back == closed_arc ? 0 : back - node.costs[node.next];
        tour.reversing.push_back(tour.reversing.back() + added);
    }
    if (at != first || tour.length() != visited) tour.order.clear();
    tour.was_whole = tour.was_whole || !tour.order.empty();
}

/// From a node at random, it follows the successors. Where one leads back, it takes the cheapest
/// arc to a node that is left. So does the first tour at every node.
void Tours::join(const Tour& tour) {
    const int size = static_cast<int>(tour.nodes.size());
    std::vector<int> left;
    std::vector<bool> is_left(size);
    for (int number = 0; number < size; ++number) {
        const Node& node = tour.nodes[number];
        is_left[number] = node.next != number || node.costs[number] == closed_arc;
        if (is_left[number]) left.push_back(number);
    }
    if (left.empty()) return;
    const int first = left[walk_.below(left.size())];
    is_left[first] = false;
    for (int from = first, to = -1; to != first; from = to) {
        const Node& node = tour.nodes[from];
        to = node.next;
        if (!tour.was_whole || !is_left[to]) {
            std::erase_if(left, [&](int number) { return !is_left[number]; });
            walk_.effort += left.size() / 4;
            to = left.empty() ? first
                              : std::ranges::min(left, {}, [&](int n) { return node.costs[n]; });
        }
        is_left[to] = false;
        if (to != node.next && node.costs[to] != closed_arc)
            changes_.push_back({node.input, to - node.offset});
    }
}

/// Now and then any node, since the cheapest arcs may not be those that the constraints allow.
int Tours::near(const Node& node) {
    if (node.nearest.empty() || walk_.below(16) == 0) return walk_.below(node.costs.size());
    return node.nearest[walk_.below(node.nearest.size())];
}

bool Tours::take(const Tour& tour, std::initializer_list<Arc> arcs, double allowed) {
    for (const auto [from, to] : arcs) {
        const Node& node = tour.nodes[from];
        if (node.costs[to] == closed_arc) return false;
        allowed -= node.costs[to] - node.costs[node.next];
    }
    if (allowed < 0) return false;
    for (const auto [from, to] : arcs) {
        const Node& node = tour.nodes[from];
        if (to != node.next) changes_.push_back({node.input, to - node.offset});
    }
    return true;
}

/// The stretch that the arc passes over changes places with one that begins at its head. Either
/// that one is short, or the gap that it leaves is closed by a second cheap arc.
bool Tours::exchange(const Tour& tour, Arc arc, double allowed) {
    const int before = tour.after(arc.to, -1), room = tour.steps(arc.to, arc.from);
    const int length = 1 + walk_.below(std::min(room, 3)), kind = walk_.below(4);
    const int rest = kind == 0   ? tour.after(arc.to, length)
                     : kind == 1 ? tour.after(arc.from, 1 - length)
                                 : near(tour.nodes[before]);
    if (tour.nodes[rest].place < 0 || rest == arc.to || tour.steps(arc.to, rest) > room)
        return false;
    return take(tour, {arc, {before, rest}, {tour.after(rest, -1), tour.nodes[arc.from].next}},
                allowed);
}

/// The stretch after one end of the arc, up to the other end, whichever way round is shorter.
bool Tours::reverse(const Tour& tour, Arc arc, double allowed) {
    if (2 * tour.steps(arc.from, arc.to) > tour.length()) std::swap(arc.from, arc.to);
    const int first = tour.nodes[arc.from].next, last = arc.to, rest = tour.nodes[last].next;
    if (first == last) return false;
    const int begin = tour.nodes[first].place, end = tour.nodes[last].place;
    const double within =
        tour.reversing[end] - tour.reversing[begin] + (end < begin ? tour.reversing.back() : 0);
    const auto cost = [&](int from, int to) { return double{tour.nodes[from].costs[to]}; };
    if (within + cost(arc.from, last) + cost(first, rest) - cost(arc.from, first) -
            cost(last, rest) >
        allowed)
        return false;
    bool is_open = take(tour, {arc, {first, rest}}, HUGE_VAL);
    for (int at = first; is_open && at != last; at = tour.nodes[at].next)
        is_open = take(tour, {{tour.nodes[at].next, at}}, HUGE_VAL);
    return is_open;
}

bool Tours::try_arc(const Tour& tour, Arc arc, double allowed) {
    const auto [from, to] = arc;
    const int next = tour.nodes[from].next;
    if (to == next) return false;
    if (tour.nodes[from].place < 0)
        return tour.nodes[to].place >= 0 && take(tour, {arc, {tour.after(to, -1), from}}, allowed);
    if (to == from) return take(tour, {arc, {tour.after(from, -1), next}}, allowed);
    if (tour.nodes[to].place < 0) {  // it joins, perhaps in the place of the next
        return walk_.below(2) == 0
                   ? take(tour, {arc, {to, next}}, allowed)
                   : take(tour, {arc, {to, tour.nodes[next].next}, {next, next}}, allowed);
    }
    return walk_.below(3) == 0 ? reverse(tour, arc, allowed) : exchange(tour, arc, allowed);
}

std::span<const Change> Tours::move(double allowed) {
    constexpr int most_tries = 32;
    Tour& tour = tours_[walk_.below(tours_.size())];
    if (!tour.is_measured) measure(tour);
    if (tour.is_stale) follow(tour);
    if (tour.order.empty()) {
        changes_.clear();
        join(tour);
        return changes_;
    }
    for (int tries = 0; tries < most_tries; ++tries, ++dropped_) {
        walk_.effort += 5;
        changes_.clear();
        const int from = walk_.below(tour.nodes.size());
        if (try_arc(tour, {from, near(tour.nodes[from])}, allowed)) return changes_;
    }
    return {};
}

}  // namespace bezzel::local
