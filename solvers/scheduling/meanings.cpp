// The Reader's choices, and what the variables mean.

#include <numeric>
#include <set>

#include <bezzel/solvers/scheduling/reader.hpp>

namespace bezzel::scheduling {

namespace {

const LinearFields* as_row(const std::vector<Constraint>& rules, Relation relation) {
    const auto* row = rules.size() == 1 ? rules[0]->get_if<LinearFields>() : nullptr;
    return row != nullptr && row->relation == relation ? row : nullptr;
}

/// `{x, y}` such that the row compares `x` with `y`.
std::optional<std::pair<Var, Var>> two_sides_of(const LinearFields* row) {
    if (row == nullptr || row->scope().size() != 2) return std::nullopt;
    const std::vector<Term> terms = row->terms();
    if (std::abs(terms[0].coefficient) != 1 || std::abs(terms[1].coefficient) != 1)
        return std::nullopt;
    Var x = terms[0].coefficient > 0 ? terms[0].var : -terms[0].var;
    Var y = terms[1].coefficient > 0 ? terms[1].var : -terms[1].var;
    if (x.is_negated()) std::swap(x, y);
    return std::pair(x, row->bound - y);
}

/// Lists the ways to give some variables their values that propagation does not refute.
class OptionLister {
public:
    OptionLister(Engine& engine, int variables)
        : engine_(engine), store_(engine.store()), variables_(variables) {}

    /// False if they are too many.
    bool list(std::span<const Var> vars) {
        constexpr std::size_t most_options = 128;
        while (!vars.empty() && store_.fixed(vars[0])) vars = vars.subspan(1);
        if (vars.empty()) return note_option(), options.size() <= most_options;
        const Var x = -vars[0];  // a Boolean is tried at 1 first
        const int level = store_.level();
        for (Value v = store_.min(x); v <= store_.max(x); v = store_.next_value(x, v + 1)) {
            path_.push_back(x == v);
            store_.push_level();
            const bool is_refuted = !store_.assign(x, v) || !engine_.propagate();
            const bool go_on =
                --tries_left_ > 0 && !store_.interrupted() && (is_refuted || list(vars));
            store_.backtrack_to(level);
            path_.pop_back();
            if (!go_on) return false;
        }
        return true;
    }

    std::vector<std::vector<Atom>> options;
    std::map<int, std::vector<Value>> values;  ///< Of the variables that every option fixes.

private:
    void note_option() {
        if (options.empty()) {
            for (const Event& event : store_.trail()) {
                if (event.side / 2 < variables_ && store_.fixed(Var::of_side(event.side)))
                    values[event.side / 2];
            }
        }
        std::erase_if(values,
                      [&](const auto& one) { return !store_.fixed(Var::numbered(one.first)); });
        for (auto& [index, list] : values) list.push_back(store_.min(Var::numbered(index)));
        options.push_back(path_);
    }

    Engine& engine_;
    Store& store_;
    int variables_;
    int tries_left_ = 4096;
    std::vector<Atom> path_;
};

}  // namespace

/// An alternative may have a start of its own, which equals the task's if it is present.
void Reader::share_starts() {
    std::vector<int> presence(meanings_.size(), none);  // by start; 0 if there are several
    for (const Resource* resource : resources_) {
        for (const Task& task : resource->tasks()) {
            int& known = presence[task.start.index()];
            known = known == none || known == task.present.index() ? task.present.index() : 0;
        }
    }
    for (const Statement& statement : statements_) {
        if (statement.atoms.size() != 1) continue;
        const auto sides = two_sides_of(as_row(statement.rules, Relation::equal));
        if (!sides) continue;
        for (const auto& [own, other] : {*sides, std::pair(sides->second, sides->first)}) {
            if (presence[own.index()] != statement.atoms[0].index() ||
                presence[other.index()] > 0 || own.offset != other.offset || own.is_negated() ||
                other.is_negated() || store_.fixed(other))
                continue;
            shared_start_[own.index()] = Var::numbered(other.index());
            made_.is_certain = false;
        }
    }
}

/// By task: what says whether it is there and what it needs, and last its durations, negated.
std::vector<Vars> Reader::deciding_variables() const {
    std::vector<Vars> deciding(made_.size());
    const auto follows_times = [&](Var duration) {
        return std::ranges::any_of(mentions_[duration.index()], [&](int number) {
            const Rule& rule = *statements_[number].rules[0];
            if (const auto* calendar = rule.get_if<CalendarFields>())
                return calendar->work.has_value();
            const auto is_start = [&](Var x) { return task_of_[x.index()] != none; };
            return as_row(statements_[number].rules, Relation::equal) != nullptr &&
                   std::ranges::count_if(rule.scope(), is_start) > 1;
        });
    };
    for (std::size_t number = 0; number < resources_.size(); ++number) {
        for (std::size_t place = 0; place < users_[number].size(); ++place) {
            if (users_[number][place] == none) continue;
            Vars& vars = deciding[users_[number][place]];
            const auto add = [&](Var x, bool is_duration) {
                if (store_.fixed(x)) return;
                for (const int statement : mentions_[x.index()]) {
                    const auto* lookup = statements_[statement].rules[0]->get_if<ElementFields>();
                    if (lookup != nullptr && lookup->result().index() == x.index() &&
                        !store_.fixed(lookup->index()))
                        vars.push_back(Var::numbered(lookup->index().index()));
                }
                vars.push_back(Var::of_side(2 * x.index() + (is_duration ? 1 : 0)));
            };
            const Task& task = resources_[number]->tasks()[place];
            add(task.present, false);
            add(resources_[number]->demands()[place], false);
            if (!follows_times(task.duration)) add(task.duration, true);
        }
    }
    return deciding;
}

/// Tasks that share a deciding variable share a choice.
bool Reader::add_choices() {
    const std::vector<Vars> deciding = deciding_variables();
    std::vector<std::vector<int>> decided(meanings_.size());
    std::vector<bool> decides(meanings_.size()), is_seen(deciding.size());
    for (int task = 0; task < made_.size(); ++task) {
        for (const Var x : deciding[task]) {
            decided[x.index()].push_back(task);
            decides[x.index()] = true;
        }
    }
    for (int first = 0; first < made_.size(); ++first) {
        if (is_seen[first] || deciding[first].empty()) continue;
        is_seen[first] = true;
        std::vector<int> tasks{first};
        Vars vars;
        for (std::size_t next = 0; next < tasks.size(); ++next) {
            for (const Var x : deciding[tasks[next]]) {
                if (!decided[x.index()].empty()) vars.push_back(x);
                for (const int other : std::exchange(decided[x.index()], {})) {
                    if (!is_seen[other]) tasks.push_back(other);
                    is_seen[other] = true;
                }
            }
        }
        const auto durations =
            std::stable_partition(vars.begin(), vars.end(), [](Var x) { return !x.is_negated(); });
        if (add_choice(vars, tasks, decides)) continue;
        vars.erase(durations, vars.end());  // they are free, and will be the least
        if (!vars.empty() && !add_choice(vars, tasks, decides)) return false;
    }
    return true;
}

bool Reader::add_choice(const Vars& vars, const std::vector<int>& tasks,
                        const std::vector<bool>& decides) {
    OptionLister lister(engine_, model_.variable_count());
    if (!lister.list(vars) || lister.options.empty()) return false;
    const auto number = static_cast<int>(made_.choices.size());
    const std::size_t count = lister.options.size();
    Choice choice{std::move(lister.options), std::vector<int>(count), std::vector<double>(count),
                  tasks};
    std::iota(choice.usable.begin(), choice.usable.end(), 0);
    made_.choices.push_back(std::move(choice));
    for (const int task : tasks) {
        made_.tasks[task].choice = number;
        made_.tasks[task].ways.resize(count, Way(made_.tasks[task].ways[0]));
    }
    for (auto& [index, values] : lister.values) {
        const auto is_it = [variable = index](Var x) { return x.index() == variable; };
        if (!meanings_[index] && (!decides[index] || std::ranges::any_of(vars, is_it)))
            set_meaning(Var::numbered(index), {.parts = {{number, std::move(values)}}});
    }
    return true;
}

void Reader::add_pauses() {
    for (const Statement& statement : statements_) {
        const auto* rule =
            statement.rules.size() == 1 ? statement.rules[0]->get_if<CalendarFields>() : nullptr;
        if (rule == nullptr || !rule->work || is_known(rule->task().duration)) continue;
        const auto [start, duration, present] = rule->task();
        made_.is_certain = false;
        if (!store_.fixed(start) && !meanings_[start.index()]) task_for(start);
        const Form begun = form_of(start).value();
        Form length{.constant = *rule->work};
        if (!begun.times.empty()) {
            length.times.push_back({begun.times[0].task, 0, 1});
        } else if (const std::optional<Form> is_there = form_of(present);
                   is_there && *rule->work > 0) {
            const Value end = rule->calendar.finish(begun.constant, *rule->work);
            length.add(end - begun.constant - *rule->work, *is_there);
        }
        set_meaning(duration, std::move(length));
    }
}

/// What is certain comes first, and each guess only when nothing more follows.
void Reader::derive_meanings() {
    std::vector<const Statement*> open;
    for (const Statement& statement : statements_) {
        if (statement.atoms.size() <= 1 && as_row(statement.rules, Relation::equal) != nullptr)
            open.push_back(&statement);
    }
    int sweeps_left = 64;
    const auto solve = [&] {
        while (--sweeps_left > 0 && solve_equations(open)) continue;
    };
    solve();
    for (const Resource* resource : resources_) {
        for (const Task& task : resource->tasks()) {
            if (is_known(task.duration)) continue;
            set_meaning(task.duration, {.constant = std::max<Value>(store_.min(task.duration), 0)});
            made_.is_certain = false;
        }
    }
    solve();
    add_visits();
    solve();
    while (sweeps_left > 0 && add_events()) solve();
}

/// One sweep. An equation under a condition gives a meaning for some options.
bool Reader::solve_equations(std::vector<const Statement*>& open) {
    constexpr std::size_t longest = 4096;
    constexpr Value unset = -4 * max_value;
    std::map<int, Form> in_part;
    bool progress = false;
    std::erase_if(open, [&](const Statement* statement) {
        const auto& row = statement->rules[0]->as<LinearFields>();
        std::vector<Term> unknown = row.terms();
        std::erase_if(unknown, [&](const Term& term) { return is_known(term.var); });
        if (unknown.size() != 1 || std::abs(unknown[0].coefficient) != 1) return unknown.empty();
        const Var x = unknown[0].coefficient > 0 ? -unknown[0].var : unknown[0].var;
        const Form value = form_of(row, x.index()).value();
        if (statement->atoms.empty()) {
            if (value.times.size() + value.parts.size() > longest) return true;
            set_meaning(x, value);
            return progress = true;
        }
        const std::optional<Form> escapes = truth_of(statement->atoms[0]);
        if (!escapes || escapes->parts.empty()) return true;
        const auto& [choice, is_off] = escapes->parts[0];
        Form raw = x.is_negated() ? value.times_minus_one() : value;
        raw.constant = x.to_raw(value.constant);
        Form& known =
            in_part
                .try_emplace(x.index(),
                             Form{raw.times, {{choice, std::vector(is_off.size(), unset)}}})
                .first->second;
        if (known.times != raw.times || known.parts[0].choice != choice ||
            !raw.depends_only_on(choice))
            return true;
        for (int option = 0; option < std::ssize(is_off); ++option) {
            if (is_off[option] == 0) known.parts[0].values[option] = raw.under(option);
        }
        return false;
    });
    if (progress) return true;
    for (auto& [index, form] : in_part) {
        for (Value& value : form.parts[0].values) {
            if (value != unset) continue;
            value = form.times.empty() ? store_.min(Var::numbered(index)) : 0;
            made_.is_certain = false;
        }
        set_meaning(Var::numbered(index), std::move(form));
    }
    return !in_part.empty();
}

/// A time that is in no resource, but that another must wait for, is a task of no length.
bool Reader::add_events() {
    const int before = made_.size();
    const auto is_time = [&](Var x) {
        return meanings_[x.index()] && meanings_[x.index()]->times.size() == 1;
    };
    std::vector<std::pair<Var, Var>> differences;
    for (const Statement& statement : statements_) {
        const auto sides = two_sides_of(as_row(statement.rules, Relation::at_most));
        if (sides && statement.atoms.empty() && !sides->first.is_negated() &&
            !sides->second.is_negated())
            differences.push_back(*sides);
    }
    std::set<int> waiting;
    for (const auto& [earlier, later] : differences) {
        if (is_time(earlier)) waiting.insert(later.index());
    }
    for (const auto& [earlier, later] : differences) {
        if (!is_known(earlier) && (is_time(later) || waiting.contains(earlier.index())))
            task_for(Var::numbered(earlier.index()));
    }
    return made_.size() > before;
}

void Reader::set_meaning(Var x, Form form) {
    form.constant = checked(form.constant - x.offset);
    form.tidy();
    meanings_[x.index()] = x.is_negated() ? form.times_minus_one() : std::move(form);
}

bool Reader::add_to(Form& form, Value factor, Var x) const {
    if (!is_known(x)) return false;
    const bool is_fixed = store_.fixed(x);
    form.constant = checked(form.constant + Wide{factor} * (is_fixed ? store_.min(x) : x.offset));
    if (!is_fixed) form.add(x.is_negated() ? -factor : factor, *meanings_[x.index()]);
    return true;
}

std::optional<Form> Reader::form_of(Var x) const {
    Form form;
    return add_to(form, 1, x) ? std::optional(std::move(form)) : std::nullopt;
}

std::optional<Form> Reader::form_of(const LinearFields& row, int without) const {
    Form form{.constant = -row.bound};
    for (std::size_t i = 0; i < row.scope().size(); ++i) {
        const Var x = row.scope()[i];
        if (x.index() != without && !add_to(form, row.coefficients[i], x)) return std::nullopt;
    }
    form.tidy();
    return form;
}

std::optional<Form> Reader::truth_of(Atom atom) const {
    std::optional<Form> form = form_of(subject_of(atom));
    if (!form || !form->times.empty() || form->parts.size() > 1) return std::nullopt;
    if (form->parts.empty()) return Form{.constant = holds_at(atom, form->constant) ? 1 : 0};
    for (Value& value : form->parts[0].values)
        value = holds_at(atom, value + form->constant) ? 1 : 0;
    form->constant = 0;
    form->tidy();
    return form;
}

Form Reader::duration_of(int task) const {
    const Activity& activity = made_.tasks[task];
    Form form{.parts = {{activity.choice, {}}}};
    for (const Way& way : activity.ways) form.parts[0].values.push_back(way.duration);
    form.tidy();
    return form;
}

}  // namespace bezzel::scheduling
