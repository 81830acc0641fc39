// The Reader's account of the constraints: windows, ties, changeovers, calendars and budgets.

#include <bezzel/solvers/scheduling/reader.hpp>

namespace bezzel::scheduling {

namespace {

/// Puts the earlier task first, if the form is the difference of two times.
bool is_difference(Form& form) {
    if (form.times.size() != 2) return false;
    if (form.times[0].slope < 0) std::swap(form.times[0], form.times[1]);
    return form.times[0].slope == 1 && form.times[1].slope == -1;
}

}  // namespace

void Reader::read_statements() {
    changeovers_.resize(made_.resources.size());
    for (const Statement& statement : statements_) read_statement(statement);
    for (int index = 1; index < model_.variable_count(); ++index) {
        const Var x = Var::numbered(index);
        if (store_.fixed(x)) continue;
        if (!meanings_[index]) {  // a Boolean may choose between two orders
            if (!implications_[index].empty() && store_.two_valued(index))
                read_statement({{x > store_.min(x), x <= store_.min(x)}});
            continue;
        }
        if (shared_start_[index]) continue;
        const Domain& domain = model_.variable(index).domain;
        if (!domain.gaps().empty()) add_opening(x, domain, {});
        if (task_of_[index] != none) continue;
        for (const Var side : {x, -x}) {
            if (store_.max(side) >= far) continue;
            // The earliest end of a task that pauses would make too late an earliest start.
            Form limit = form_of(side - store_.max(side)).value();
            const auto needs_pause = [](const Form::Time& time) { return time.pause < 0; };
            if (std::ranges::none_of(limit.times, needs_pause)) add_limit(std::move(limit), {});
        }
    }
}

/// What holds if the atom does, as far as statements of two parts say.
std::vector<Constraint> Reader::consequences_of(Atom atom) const {
    std::vector<Constraint> rules;
    for (const int number : implications_[atom.index()]) {
        const Statement& statement = statements_[number];
        for (std::size_t i = 0; i < statement.atoms.size(); ++i) {
            if (store_.normal(statement.atoms[i]).same_as(store_.normal(!atom)))
                rules.push_back(statement.rules.empty() ? statement.atoms[1 - i]
                                                        : statement.rules[0]);
        }
    }
    return rules;
}

void Reader::read_statement(const Statement& statement) {
    Guards guards;
    std::vector<std::vector<Constraint>> alternatives;
    for (const Constraint& rule : statement.rules) alternatives.push_back({rule});
    for (const Atom atom : statement.atoms) {
        if (node_of_[atom.index()].tour != none) return;
        if (std::optional<Form> truth = truth_of(atom)) {
            if (truth->constant != 0) return;
            if (!truth->parts.empty()) guards.push_back(std::move(truth->parts[0]));
        } else if (meanings_[atom.index()]) {
            alternatives.push_back({atom});
        } else if (statement.rules.empty() && store_.two_valued(atom.index())) {
            alternatives.push_back(consequences_of(atom));
        } else {
            return;
        }
    }
    if (alternatives.empty()) {
        Form some{.parts = std::move(guards), .constant = -1};
        some.tidy();
        add_limit(some.times_minus_one(), {});
    } else if (alternatives.size() == 1) {
        for (const Constraint& rule : alternatives[0]) read_rule(*rule, guards);
    } else if (alternatives.size() == 2) {
        std::vector<Form> orders;
        for (const std::vector<Constraint>& rules : alternatives) {
            const auto is_row = [](const Constraint& rule) {
                return rule->tag() == RuleKind::linear;
            };
            const auto row = std::ranges::find_if(rules, is_row);
            std::vector<Form> limits = row == rules.end() ? std::vector<Form>() : limits_of(**row);
            if (limits.size() != 1 || !is_difference(limits[0])) return;
            orders.push_back(std::move(limits[0]));
        }
        if (orders[0].times[0].task != orders[1].times[1].task ||
            orders[0].times[1].task != orders[1].times[0].task)
            return;
        // Unless each puts its own task first, either might hold whichever goes first.
        const bool is_certain =
            guards.empty() && std::ranges::all_of(orders, [](const Form& order) {
                return order.parts.empty() && order.constant > 0;
            });
        for (const Form& order : orders) add_changeover(order, guards, is_certain);
    }
}

void Reader::read_rule(const Rule& rule, const Guards& guards) {
    if (const auto* calendar = rule.get_if<CalendarFields>())
        return add_calendar(*calendar, guards);
    if (const auto* member = rule.get_if<MembershipFields>()) {
        const Var x = rule.scope()[0];
        add_opening(x, member->values, guards);
        for (const Atom bound : {x >= member->values.min(), x <= member->values.max()})
            read_rule(*Constraint(bound), guards);
        return;
    }
    for (Form& limit : limits_of(rule)) add_limit(std::move(limit), guards);
}

/// Visits the ways in which the guards are on. It visits none if they speak of another choice.
void Reader::for_each_way(int task, const Guards& guards,
                          const std::function<void(Way&, int)>& visit) {
    Activity& activity = made_.tasks[task];
    for (int option = 0; option < std::ssize(activity.ways); ++option) {
        const auto is_on = [&](const ByOption& guard) {
            return guard.choice == activity.choice && guard.values[option] == 0;
        };
        if (std::ranges::all_of(guards, is_on)) visit(activity.ways[option], option);
    }
}

/// Where the guards are on, `form <= 0`.
void Reader::add_limit(Form form, const Guards& guards) {
    std::erase_if(form.times,
                  [](const Form::Time& time) { return time.slope == 0 && time.pause > 0; });
    if (is_difference(form)) return add_tie(std::move(form), guards);
    if (form.times.size() == 1 && std::abs(form.times[0].slope) == 1) {
        const Form::Time time = form.times[0];
        if (!form.depends_only_on(made_.tasks[time.task].choice)) return;
        return for_each_way(time.task, guards, [&](Way& way, int option) {
            const Value rest = form.under(option);
            if (time.slope < 0) way.earliest = std::max(way.earliest, rest);
            if (time.slope > 0) way.latest = std::clamp(-rest, -far, way.latest);
            if (time.pause > 0) way.last_end = std::clamp(way.duration - rest, -far, way.last_end);
        });
    }
    if (!form.times.empty()) return;
    const auto excess = [&] {
        Wide most = form.constant;
        for (const ByOption& part : form.parts) most += std::ranges::max(part.values);
        return checked(most);
    };
    const Value most = excess();
    if (most <= 0) return;
    for (const ByOption& guard : guards) form.add(-most, {.parts = {guard}});
    form.tidy();
    if (form.parts.size() == 1) {
        std::erase_if(made_.choices[form.parts[0].choice].usable,
                      [&](int option) { return form.under(option) > 0; });
    } else if (!form.parts.empty()) {
        made_.budgets.push_back({std::move(form.parts), -form.constant});
    }
}

void Reader::add_tie(Form form, const Guards& guards) {
    Tie tie{.from = form.times[0].task, .to = form.times[1].task};
    const auto bound = [&](int task, int sign) {
        const std::optional<Var> start = made_.tasks[task].start;
        return store_.max(sign > 0 ? start.value() : -start.value());
    };
    const bool is_paused = form.times[0].pause != 0;
    if (form.parts.empty() && !is_paused && form.constant < 0 &&
        Wide{bound(tie.from, 1)} + form.constant + bound(tie.to, -1) <= 0)
        return;  // the windows see to it
    // From its end, unless the mode or the pauses then come into it.
    Form from_end = form;
    from_end.add(-1, duration_of(tie.from));
    from_end.tidy();
    const auto may_pause = [&](int number) {
        return statements_[number].rules[0]->tag() == RuleKind::calendar &&
               statements_[number].rules[0]->as<CalendarFields>().work;
    };
    tie.from_start =
        !is_paused &&
        (from_end.parts.size() > form.parts.size() ||
         std::ranges::any_of(mentions_[made_.tasks[tie.from].start->index()], may_pause));
    if (!tie.from_start) form = std::move(from_end);
    if (form.parts.size() + guards.size() > 8) return;
    tie.lag = form.constant;
    tie.extras = std::move(form.parts);
    for (const ByOption& guard : guards) {
        for (Value& value : tie.extras.emplace_back(guard).values) value *= -far;
    }
    made_.ties.push_back(std::move(tie));
}

/// `form <= 0` if its first task goes before its second. It is kept where they share a machine.
void Reader::add_changeover(const Form& form, const Guards& guards, bool is_certain) {
    const Activity &a = made_.tasks[form.times[0].task], &b = made_.tasks[form.times[1].task];
    const auto sum_under = [&](const std::vector<ByOption>& parts, int i, int j) {
        Value sum = 0;
        for (const auto& [choice, values] : parts)
            sum += choice == a.choice   ? values[i]
                   : choice == b.choice ? values[j]
                                        : std::ranges::min(values);
        return sum;
    };
    const auto note = [&](const Booking& first, const Booking& second, Value lag) {
        Facility& machine = made_.resources[first.resource];
        std::shared_ptr<Table>& table = changeovers_[first.resource];
        const Value gap = lag + second.offset - first.release;
        if (first.resource != second.resource || gap <= 0 || first.until != none ||
            (machine.gaps && !table))
            return;
        if (!table) {
            constexpr std::size_t most_users = 4096;
            const std::size_t size = users_[first.resource].size();
            if (size > most_users) return;
            machine.gaps = table = std::make_shared<Table>(size, std::vector<Value>(size));
        }
        machine.has_certain_gaps = machine.has_certain_gaps && is_certain;
        Value& known = (*table)[first.family][second.family];
        known = std::max(known, gap);
    };
    for (int i = 0; i < std::ssize(a.ways); ++i) {
        for (int j = 0; j < std::ssize(b.ways); ++j) {
            if (sum_under(guards, i, j) != 0) continue;
            for (const Booking& first : a.ways[i].machines) {
                for (const Booking& second : b.ways[j].machines)
                    note(first, second, form.constant + sum_under(form.parts, i, j));
            }
        }
    }
}

void Reader::add_opening(Var start, const Domain& values, const Guards& guards) {
    const std::optional<Form> form = form_of(start);
    if (!form || form->times.size() != 1 || form->times[0].slope != 1 || values.gaps().empty())
        return;
    const int task = form->times[0].task;
    if (!form->depends_only_on(made_.tasks[task].choice)) return;
    std::vector<Value> key;
    for (const auto [first, last] : values.gaps()) key.insert(key.end(), {first, last});
    const auto [entry, is_new] = calendars_.try_emplace(std::move(key));
    if (is_new) {
        std::vector<TimeSpan> breaks;
        for (const auto [first, last] : values.gaps()) breaks.push_back({first, last + 1});
        entry->second = WorkCalendar::with_breaks(std::move(breaks));
    }
    for_each_way(task, guards, [&, known = entry](Way& way, int option) {
        way.openings.push_back({known->second, form->under(option)});
    });
}

void Reader::add_calendar(const CalendarFields& rule, Guards guards) {
    const std::optional<Form> start = form_of(rule.task().start);
    const std::optional<Form> length = form_of(rule.task().duration);
    std::optional<Form> absent = truth_of(!rule.task().present);
    if (!start || start->times.size() != 1 || !absent || absent->constant != 0) return;
    if (!absent->parts.empty()) guards.push_back(std::move(absent->parts[0]));
    const int task = start->times[0].task;
    const int choice = made_.tasks[task].choice;
    if (!start->depends_only_on(choice)) return;
    for_each_way(task, guards, [&](Way& way, int option) {
        const bool is_read = length && length->times.empty() && length->depends_only_on(choice);
        const Value needed = rule.work ? std::min<Value>(*rule.work, 1)
                             : is_read ? length->under(option)
                                       : store_.min(rule.task().duration);
        if (needed <= 0) return;
        way.openings.push_back({rule.calendar, start->under(option), needed});
        if (!rule.work) return;
        way.work = *rule.work;
        way.pauses = rule.calendar;
    });
}

}  // namespace bezzel::scheduling
