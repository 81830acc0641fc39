// The Reader's course, and the tasks and their bookings.

#include <bezzel/csp/error.hpp>
#include <bezzel/solvers/scheduling/reader.hpp>

namespace bezzel::scheduling {

Reader::Reader(const Model& model, Engine& engine)
    : model_(model),
      engine_(engine),
      store_(engine.store()),
      meanings_(model.variable_count()),
      task_of_(meanings_.size(), none),
      shared_start_(meanings_.size()),
      node_of_(meanings_.size()),
      implications_(meanings_.size()),
      mentions_(meanings_.size()) {}

std::optional<Problem> Reader::read() {
    for (const Constraint& constraint : model_.constraints()) add_statement(constraint, {});
    find_successors();
    share_starts();
    add_tasks();
    if (!add_choices()) return std::nullopt;
    add_pauses();
    derive_meanings();
    add_bookings();
    add_tours();
    if (made_.tasks.empty()) return std::nullopt;
    read_statements();
    read_cost();
    const auto is_stuck = [](const Choice& choice) { return choice.usable.empty(); };
    if (!has_modest_numbers() || std::ranges::any_of(made_.choices, is_stuck)) return std::nullopt;
    return std::move(made_);
}

void Reader::add_statement(const Constraint& constraint, std::vector<Atom> atoms) {
    const Rule& rule = *constraint;
    const auto with = [&](Atom atom) {
        std::vector<Atom> more = atoms;
        more.push_back(atom);
        return more;
    };
    if (atoms.empty() && rule.get_if<Resource>() != nullptr)
        return resources_.push_back(&rule.as<Resource>());
    if (atoms.empty() && rule.tag() == RuleKind::circuit) return circuits_.push_back(&rule);
    if (rule.tag() == RuleKind::all_of) {
        for (const Constraint& part : rule.as<JunctionFields>().parts()) add_statement(part, atoms);
        return;
    }
    if (const auto* switched = rule.get_if<ConditionalFields>()) {
        if (switched->exact) add_statement(!switched->inner, with(switched->condition));
        return add_statement(switched->inner, with(!switched->condition));
    }
    if (const auto* gate = rule.get_if<ClauseFields>(); gate != nullptr && gate->is_gate()) {
        for (const Atom operand : gate->operands()) add_statement(!operand, with(gate->result()));
    }
    Statement made{std::move(atoms)};
    const auto add_part = [&](const Constraint& part) {
        if (const std::optional<Atom> atom = part->as_atom()) return made.atoms.push_back(*atom);
        const auto* clause = part->get_if<ClauseFields>();
        if (clause == nullptr || (clause->is_gate() && &*part != &rule))
            return made.rules.push_back(part);
        made.atoms.insert(made.atoms.end(), clause->atoms.begin(), clause->atoms.end());
    };
    if (rule.tag() == RuleKind::any_of) {
        std::ranges::for_each(rule.as<JunctionFields>().parts(), add_part);
        if (made.rules.size() == 1) return add_statement(made.rules[0], std::move(made.atoms));
    } else {
        add_part(constraint);
    }
    if (std::ranges::any_of(made.atoms, [&](Atom atom) { return store_.is_true(atom); })) return;
    std::erase_if(made.atoms, [&](Atom atom) { return store_.is_false(atom); });

    const auto number = static_cast<int>(statements_.size());
    if (made.atoms.size() + made.rules.size() == 2) {
        for (const Atom atom : made.atoms) implications_[atom.index()].push_back(number);
    } else if (made.atoms.empty() && made.rules.size() == 1) {
        for (const Var x : made.rules[0]->scope()) {
            std::vector<int>& known = mentions_[x.index()];
            if (!store_.fixed(x) && (known.empty() || known.back() != number))
                known.push_back(number);
        }
    }
    statements_.push_back(std::move(made));
}

int Reader::add_task(std::optional<Var> start) {
    Way way;
    if (start) {
        way.earliest = store_.min(*start);
        way.latest = std::min(store_.max(*start), far);
    }
    made_.tasks.push_back(
        {.start = start, .is_pinned = start && store_.fixed(*start), .ways = {way}});
    return made_.size() - 1;
}

/// A start that is fixed makes a task of its own each time.
int Reader::task_for(Var start) {
    if (store_.fixed(start)) return add_task(start);
    int& task = task_of_[start.index()];
    if (task != none) return task;
    if (const std::optional<Var> shared = shared_start_[start.index()]) {
        const int same = task_for(*shared);
        set_meaning(Var::numbered(start.index()), form_of(*shared).value());
        return same;
    }
    task = add_task(start);
    set_meaning(start, {.times = {{task, 1}}});
    return task;
}

void Reader::add_tasks() {
    for (const Resource* resource : resources_) {
        std::vector<int>& users = users_.emplace_back();
        for (const Task& task : resource->tasks())
            users.push_back(store_.is_false(task.present) ? none : task_for(task.start));
    }
}

void Reader::add_bookings() {
    for (int number = 0; number < std::ssize(resources_); ++number) {
        const Resource& resource = *resources_[number];
        Facility& made = made_.resources.emplace_back();
        made.capacity = store_.max(resource.capacity());
        if (const auto* machine = resource.get_if<SetupFields>()) {
            made.gaps = {machine->shared_from_this(), &machine->times().table()};
            made.initial = machine->times().initial();
            // A task that is thought absent could make a short cut between two others.
            made.has_certain_gaps = std::ranges::all_of(
                resource.tasks(), [&](const Task& task) { return store_.fixed(task.present); });
        }
        for (std::size_t place = 0; place < users_[number].size(); ++place) {
            if (users_[number][place] != none)
                add_booking(resource, number, place, users_[number][place]);
        }
    }
}

void Reader::add_booking(const Resource& resource, int number, std::size_t place, int task) {
    const Task& given = resource.tasks()[place];
    Activity& activity = made_.tasks[task];
    const auto under = [&](Var x, int option) {
        const std::optional<Form> form = form_of(x);
        const auto moves = [](const Form::Time& time) { return time.slope != 0; };
        const bool is_read = form && form->depends_only_on(activity.choice) &&
                             std::ranges::none_of(form->times, moves);
        return is_read ? form->under(option) : store_.min(x);
    };
    Form end = form_of(given.start).value();
    if (!end.times.empty() && end.times[0].slope != 1) throw Error("time runs both ways");
    const auto* setups = resource.get_if<SetupFields>();
    Booking booking{
        .resource = number,
        .family = setups != nullptr ? setups->families()[place] : static_cast<int>(place),
        .offset = end.times.empty() ? 0 : end.constant};
    const bool is_known_end = add_to(end, 1, given.duration);
    end.tidy();
    const Facility& facility = made_.resources[number];
    if (is_known_end && facility.is_machine() && end.parts.empty() && end.times.size() == 1 &&
        end.times[0].slope == 1 && end.times[0].task != task)
        booking.until = end.times[0].task;

    const bool counts_instants = setups != nullptr || resource.tag() == RuleKind::no_overlap_strict;
    for (int option = 0; option < std::ssize(activity.ways); ++option) {
        if (under(given.present, option) == 0) continue;
        Way& way = activity.ways[option];
        const Value length = booking.least_length = under(given.duration, option);
        way.duration = std::max(way.duration, booking.offset + length);
        booking.amount = under(resource.demands()[place], option);
        booking.release = booking.until == none ? booking.offset + length : end.constant;
        if (booking.amount <= 0 || (length <= 0 && !counts_instants && booking.until == none))
            continue;
        if (booking.amount > facility.capacity) {
            if (activity.choice == none) throw Error("a task is too demanding");
            std::erase(made_.choices[activity.choice].usable, option);
        }
        (facility.is_machine() ? way.machines : way.pools).push_back(booking);
    }
}

/// The searches add times without a thought for overflow.
bool Reader::has_modest_numbers() const {
    const auto size = [](Value value) {
        return value <= -far / 2 ? 0 : std::abs(static_cast<double>(value));
    };
    const auto largest = [&](const std::vector<Value>& values) {
        double most = 0;
        for (const Value value : values) most = std::max(most, size(value));
        return most;
    };
    double total = 0;
    for (const Activity& task : made_.tasks) {
        for (const Way& way : task.ways) {
            total += std::abs(static_cast<double>(way.earliest)) + size(way.duration);
            for (const auto* list : {&way.machines, &way.pools}) {
                for (const Booking& booking : *list)
                    total += size(booking.amount) + size(booking.offset) + size(booking.release);
            }
        }
    }
    for (const Tie& tie : made_.ties) {
        total += size(tie.lag);
        for (const ByOption& extra : tie.extras) total += largest(extra.values);
    }
    for (const Facility& resource : made_.resources) {
        total += largest(resource.initial);
        for (std::size_t row = 0; resource.gaps && row < resource.gaps->size(); ++row)
            total += made_.size() * largest((*resource.gaps)[row]);
    }
    for (const Budget& budget : made_.budgets) {
        for (const ByOption& amounts : budget.amounts) total += largest(amounts.values);
    }
    for (const Charge& charge : made_.charges) {
        for (const Charge::Piece& piece : charge.pieces)
            total += std::abs(static_cast<double>(piece.constant));
    }
    return total < static_cast<double>(far) / 64;
}

bool may_be_schedule(const Model& model) {
    bool has_circuit = false, has_logic = false;
    for (const Constraint& constraint : model.constraints()) {
        if (constraint->get_if<Resource>() != nullptr) return true;
        const RuleKind tag = constraint->tag();
        has_circuit = has_circuit || tag == RuleKind::circuit;
        has_logic = has_logic || tag == RuleKind::conditional || tag == RuleKind::any_of;
    }
    return has_circuit && has_logic;
}

std::optional<Problem> read_problem(const Model& model, Engine& engine) {
    try {
        return Reader(model, engine).read();
    } catch (const Error&) {  // the model is left to the other searches
        return std::nullopt;
    }
}

}  // namespace bezzel::scheduling
