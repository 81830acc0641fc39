// The models that sizes.py times, as a user would write them from the manual: the rules and the
// objective, with no hint, search order or heuristic.
//
//     own_models plan|roster|assign|pack|color FILE [the shared options]

#include <map>

#include <bezzel/bezzel.hpp>
#include <bezzel/problems/io/text_reader.hpp>

using namespace bezzel;

namespace {

constexpr Value largest_number = 1'000'000;

Value next(io::TextReader& in) { return in.integer("a number", -1, largest_number); }
int next_int(io::TextReader& in) { return static_cast<int>(next(in)); }

std::vector<Value> next_list(io::TextReader& in, Value count) {
    std::vector<Value> numbers(count);
    for (Value& number : numbers) number = next(in);
    return numbers;
}

/// The tasks that may use one resource.
struct Users {
    Tasks tasks;
    std::vector<Value> amounts, families;
};

void add_changeovers(Model& model, const Users& users, Value changeover) {
    for (std::size_t a = 0; a < users.tasks.size(); ++a) {
        for (std::size_t b = 0; b < a; ++b) {
            if (users.families[a] == users.families[b]) continue;
            model.add(precedes(users.tasks[a], users.tasks[b], changeover) ||
                      precedes(users.tasks[b], users.tasks[a], changeover));
        }
    }
}

/// Reads the ways to do a task, of which one is chosen, and returns its end.
Expr add_ways(Model& model, io::TextReader& in, Var start, Value family, std::vector<Users>& users,
              Expr& choice) {
    const int ways = next_int(in);
    const BoolVars chosen = ways == 1 ? BoolVars{BoolVar(1)} : model.bool_vars(ways);
    if (ways > 1) model.add(sum(chosen) == 1);
    Expr end = start;
    for (int way = 0; way < ways; ++way) {
        const Task task{start, next(in), chosen[way]};
        end += task.duration.offset * Expr(Var(chosen[way]));
        choice += way * Expr(Var(chosen[way]));
        for (Value uses = next(in); uses > 0; --uses) {
            Users& of_resource = users[next(in)];
            of_resource.tasks.push_back(task);
            of_resource.amounts.push_back(next(in));
            of_resource.families.push_back(family);
        }
    }
    return end;
}

Vars model_plan(Model& model, io::TextReader& in) {
    const int size = next_int(in);
    const Value changeover = next(in);
    const std::vector<Value> capacities = next_list(in, next(in));
    Vars decisions = model.int_vars(size, 0, largest_number);
    std::vector<Users> users(capacities.size());
    std::vector<Expr> ends, choices(size);
    Expr lateness;
    for (int i = 0; i < size; ++i) {
        const Var start = decisions[i];
        const Value longest_wait = next(in);
        const Value due = next(in);
        const Value weight = next(in);
        const Value family = next(in);
        for (const Value earlier : next_list(in, next(in))) {
            model.add(ends[earlier] <= start);
            if (longest_wait >= 0) model.add(start <= ends[earlier] + longest_wait);
        }
        ends.push_back(add_ways(model, in, start, family, users, choices[i]));
        if (weight > 0) lateness += weight * max(ends[i] - due, 0);
    }
    for (std::size_t r = 0; r < users.size(); ++r) {
        model.add(capacities[r] == 1 ? no_overlap(users[r].tasks)
                                     : cumulative(users[r].tasks, users[r].amounts, capacities[r]));
        if (changeover > 0) add_changeovers(model, users[r], changeover);
    }
    model.minimize(lateness.calls().empty() ? max(ends) : lateness);
    for (const Expr& choice : choices) decisions.push_back(model.define(choice));
    return decisions;
}

/// One person's rules. A duty is 0 for a day off, and then early, late and night.
void add_contract(Model& model, io::TextReader& in, const Vars& line, Value most_weekends) {
    const int days = static_cast<int>(line.size());
    const Value most = next(in);
    model.add(count(line, 0) >= days - most);
    model.add(count(line, 0) <= days - most + days / 7);
    model.add(count(line, 3) <= next(in));
    for (const Value day : next_list(in, days / 14)) model.add(line[day] == 0);
    for (int day = 1; day < days; ++day) {
        model.add(line[day] == 0 || line[day] >= line[day - 1]);
        if (day >= 5) model.add(count({&line[day - 5], &line[day] + 1}, 0) >= 1);
        if (day < 2) continue;
        model.add(line[day - 2] > 0 || line[day - 1] == 0 || line[day] > 0);
        model.add(line[day - 2] == 0 || line[day - 1] > 0 || line[day] == 0);
    }
    const auto works = [&](int week) { return line[7 * week + 5] > 0 || line[7 * week + 6] > 0; };
    model.add(sum(days / 7, works) <= most_weekends);
}

Vars model_roster(Model& model, io::TextReader& in) {
    const int people = next_int(in);
    const int days = 7 * next_int(in);
    const Value most_weekends = next(in);
    const Value under = next(in);
    Vars cells = model.int_vars(people * days, 0, 3);
    const auto cell = [&](Value person, Value day) { return cells[person * days + day]; };
    for (int person = 0; person < people; ++person) {
        const Vars line = make_vars(days, [&](int day) { return cell(person, day); });
        add_contract(model, in, line, most_weekends);
    }
    Expr cost;
    for (int day = 0; day < days; ++day) {
        const Vars column = make_vars(people, [&](int person) { return cell(person, day); });
        for (int duty = 1; duty <= 3; ++duty) {
            const Expr lack = next(in) - Expr(model.define(count(column, duty)));
            if (under < 0) model.add(lack <= 0);
            cost += std::max<Value>(under, 0) * max(lack, 0) + max(-lack, 0);
        }
    }
    for (int i = 0; i < people * days / 7; ++i) {
        const std::vector<Value> wish = next_list(in, 4);
        cost += wish[3] * Expr(cell(wish[0], wish[1]) != wish[2]);
    }
    model.minimize(cost);
    return cells;
}

Vars model_assignment(Model& model, io::TextReader& in) {
    next(in);
    const int agents = next_int(in);
    const int jobs = next_int(in);
    Vars agent_of = model.int_vars(jobs, 0, agents - 1);
    const std::vector<Value> costs = next_list(in, Value{agents} * jobs);
    const std::vector<Value> sizes = next_list(in, Value{agents} * jobs);
    for (int agent = 0; agent < agents; ++agent) {
        const auto load = [&](int job) {
            return sizes[agent * jobs + job] * Expr(agent_of[job] == agent);
        };
        model.add(sum(jobs, load) <= next(in));
    }
    model.minimize(sum(jobs, [&](int job) {
        return element(make_vars(agents, [&](int agent) { return costs[agent * jobs + job]; }),
                       agent_of[job]);
    }));
    return agent_of;
}

Vars model_packing(Model& model, io::TextReader& in) {
    const std::vector<Value> head = next_list(in, 5);
    const Value capacity = head[2];
    const int items = static_cast<int>(head[3]);
    const int bins = 2 * items / 3;
    Vars bin_of = model.int_vars(items, 0, bins - 1);
    model.add(bin_packing_within(bin_of, next_list(in, items), std::vector(bins, capacity)));
    model.minimize(max(bin_of) + 1);
    return bin_of;
}

Vars model_coloring(Model& model, io::TextReader& in) {
    in.word("p");
    in.word("edge");
    const int size = next_int(in);
    Vars colors = model.int_vars(size, 1, size);
    for (Value edges = next(in); edges > 0; --edges) {
        in.word("e");
        const Var first = colors[next(in) - 1];
        model.add(first != colors[next(in) - 1]);
    }
    model.minimize(max(colors));
    return colors;
}

void solve_own_model(cli::Context& context) {
    const std::map<std::string, Vars (*)(Model&, io::TextReader&)> kinds{
        {"plan", model_plan},    {"roster", model_roster},  {"assign", model_assignment},
        {"pack", model_packing}, {"color", model_coloring},
    };
    auto in = io::TextReader::open(context.arguments().operands()[1]);
    Model model;
    const Vars decisions = kinds.at(context.input())(model, in);
    context.solve({.model = model,
                   .json = [&](const Solution& found) { return cli::Json(found[decisions]); }});
}

}  // namespace

int main(int argc, char** argv) {
    const cli::Command command{
        .summary = "Solves a plain model.", .operands = "KIND FILE", .run = solve_own_model};
    return cli::run(argc, argv, command);
}
