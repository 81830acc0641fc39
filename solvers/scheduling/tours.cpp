// The Reader's account of circuits. One whose arcs set times is a machine, and each node a task.

#include <bezzel/solvers/scheduling/reader.hpp>

namespace bezzel::scheduling {

namespace {

/// The overrun for each arc that has been ruled out. The model may no longer say how long such an
/// arc is, so it gets the mean gap, and is no short cut.
Table ban_arcs(const Store& store, const Vars& successors, Table& gaps) {
    Wide total = 0, count = 1;
    for (const std::vector<Value>& row : gaps) {
        for (const Value gap : row) {
            total += std::max<Value>(gap, 0);
            count += gap > 0 ? 1 : 0;
        }
    }
    const Value mean = 1 + static_cast<Value>(total / count);
    Table banned(gaps.size(), std::vector<Value>(gaps.size()));
    for (std::size_t from = 0; from < gaps.size(); ++from) {
        for (Value to = 0; to < std::ssize(gaps); ++to) {
            if (!store.contains(successors[from], to)) gaps[from][to] = banned[from][to] = mean;
        }
    }
    return banned;
}

}  // namespace

void Reader::find_successors() {
    tour_resources_.assign(circuits_.size(), none);
    for (int tour = 0; tour < std::ssize(circuits_); ++tour) {
        const Vars& successors = circuits_[tour]->scope();
        for (int node = 0; node < std::ssize(successors); ++node) {
            if (!store_.fixed(successors[node])) node_of_[successors[node].index()] = {tour, node};
        }
    }
}

std::optional<Reader::Arc> Reader::arc_of(Atom taken) const {
    const Node from = node_of_[taken.index()];
    if (from.tour == none) return std::nullopt;
    const Var successor = circuits_[from.tour]->scope()[from.number];
    const Var subject = subject_of(taken);
    if (taken.is_bound() ? taken.value != store_.max(subject) : taken.op != Atom::Op::equal)
        return std::nullopt;
    if (!store_.contains(subject, taken.value)) return std::nullopt;
    return Arc{from, static_cast<int>(successor.from_raw(subject.to_raw(taken.value)))};
}

void Reader::for_each_arc_rule(const std::function<void(Arc, const Constraint&)>& visit) const {
    for (const Statement& statement : statements_) {
        if (statement.atoms.size() + statement.rules.size() != 2) continue;
        for (std::size_t i = 0; i < statement.atoms.size(); ++i) {
            if (const std::optional<Arc> arc = arc_of(!statement.atoms[i]))
                visit(*arc, statement.rules.empty() ? statement.atoms[1 - i] : statement.rules[0]);
        }
    }
}

/// What an arc pushes up is the time at its head. If it pushes several things, the first is.
void Reader::add_visits() {
    std::map<std::pair<int, int>, int> pushed;
    for_each_arc_rule([&](Arc arc, const Constraint& rule) {
        const auto* row = rule->get_if<LinearFields>();
        if (row == nullptr || row->relation != Relation::at_most || row->scope().size() != 2)
            return;
        for (const auto& [coefficient, x] : row->terms()) {
            if (coefficient != (x.is_negated() ? 1 : -1)) continue;
            if (pushed.try_emplace({arc.from.tour, arc.to}, x.index()).second && !is_known(x))
                task_for(Var::numbered(x.index()));
        }
    });
}

void Reader::add_tours() {
    std::vector<std::vector<std::pair<Arc, Form>>> limits(circuits_.size());
    for_each_arc_rule([&](Arc arc, const Constraint& rule) {
        for (Form& form : limits_of(*rule)) {
            std::ranges::sort(form.times, std::greater(), &Form::Time::slope);
            const bool pushes = !form.times.empty() && form.times.back().slope == -1;
            if (pushes &&
                (form.times.size() == 1 || (form.times.size() == 2 && form.times[0].slope == 1)))
                limits[arc.from.tour].emplace_back(arc, std::move(form));
        }
    });
    for (int tour = 0; tour < std::ssize(circuits_); ++tour) {
        if (!limits[tour].empty()) add_tour(tour, limits[tour]);
    }
}

void Reader::add_tour(int tour, const std::vector<std::pair<Arc, Form>>& limits) {
    const Vars& successors = circuits_[tour]->scope();
    const std::size_t size = successors.size();
    std::vector<int> arrival(size, none), departure(size, none);  // tasks, by node
    std::vector<int> from_zero(size);  // how many of its arcs count from time 0
    for (const auto& [arc, form] : limits) {
        if (arrival[arc.to] == none) arrival[arc.to] = form.times.back().task;
        if (form.times.size() == 1) ++from_zero[arc.from.number];
        if (form.times.size() == 2 && departure[arc.from.number] == none)
            departure[arc.from.number] = form.times[0].task;
    }
    // The depot is where the chain of times is cut.
    const auto likeness = [&](std::size_t node) {
        return std::tuple(arrival[node] != departure[node] || arrival[node] == none,
                          from_zero[node], departure[node] == none);
    };
    std::size_t depot = 0;
    for (std::size_t node = 0; node < size; ++node)
        depot = likeness(node) > likeness(depot) ? node : depot;
    if (!std::get<0>(likeness(depot))) return;

    const auto number = static_cast<int>(made_.resources.size());
    const auto or_new = [&](int task) { return task != none ? task : add_task({}); };
    Facility made{.successors = successors,
                  .first_task = or_new(departure[depot]),
                  .last_task = or_new(arrival[depot]),
                  .costs = Table(size, std::vector<Value>(size))};
    const auto book = [&](int task, std::size_t node) {
        for (Way& way : made_.tasks[task].ways)
            way.machines.push_back(
                {.resource = number, .family = static_cast<int>(node), .release = way.duration});
    };
    book(made.first_task, depot);
    book(made.last_task, depot);
    Table gaps(size, std::vector<Value>(size, -far));
    for (std::size_t node = 0; node < size; ++node) {
        if (node == depot) continue;
        arrival[node] = departure[node] =
            or_new(arrival[node] != none ? arrival[node] : departure[node]);
        book(arrival[node], node);
    }
    for (const auto& [arc, given] : limits) {
        const int from = departure[arc.from.number];
        if (given.times.back().task != arrival[arc.to] ||
            (given.times.size() == 2 ? given.times[0].task : none) != from)
            continue;
        Form form = given;
        if (from != none) form.add(-1, duration_of(from));
        form.tidy();
        for (const ByOption& part : form.parts) form.constant += std::ranges::max(part.values);
        Value& gap = gaps[arc.from.number][arc.to];
        gap = std::max(gap, form.constant);
    }
    made.banned = ban_arcs(store_, successors, gaps);
    made.gaps = std::make_shared<const Table>(std::move(gaps));
    made_.resources.push_back(std::move(made));
    tour_resources_[tour] = number;
    absorb_machine(number);
}

/// A plain machine with just the tour's tasks adds nothing, once no gap between them is negative.
void Reader::absorb_machine(int tour_resource) {
    Facility& tour = made_.resources[tour_resource];
    const auto visit_of = [&](int task) -> const Booking* {
        const Way& way = made_.tasks[task].ways[0];
        const bool is_visit = task != tour.first_task && task != tour.last_task &&
                              made_.tasks[task].choice == none && !way.machines.empty() &&
                              way.machines.back().resource == tour_resource;
        return is_visit ? &way.machines.back() : nullptr;
    };
    for (int number = 0; number < std::ssize(users_); ++number) {
        const auto is_whole_visit = [&](int task) {
            if (task == none || visit_of(task) == nullptr) return false;
            const Way& way = made_.tasks[task].ways[0];
            return std::ranges::any_of(way.machines, [&](const Booking& one) {
                return one.resource == number && one.offset == 0 && one.until == none &&
                       one.release == way.duration;
            });
        };
        if (made_.resources[number].gaps || users_[number].size() + 1 != tour.successors.size() ||
            !std::ranges::all_of(users_[number], is_whole_visit))
            continue;
        Table gaps = *tour.gaps;
        for (const int a : users_[number]) {
            for (const int b : users_[number]) {
                Value& gap = gaps[visit_of(a)->family][visit_of(b)->family];
                gap = std::max<Value>(gap, 0);
            }
            std::erase_if(made_.tasks[a].ways[0].machines,
                          [&](const Booking& one) { return one.resource == number; });
        }
        tour.gaps = std::make_shared<const Table>(std::move(gaps));
    }
}

}  // namespace bezzel::scheduling
