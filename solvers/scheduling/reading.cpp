// The resources name the tasks. Links and cost terms are found in the model's dataflow, where an
// end or a lateness is the same whether it was given a variable, written in place, or came from
// MiniZinc.

#include <map>

#include <bezzel/csp/constraints/scheduling/precedence_graph.hpp>
#include <bezzel/csp/constraints/task.hpp>
#include <bezzel/solvers/local/dataflow.hpp>
#include <bezzel/solvers/scheduling/reading.hpp>

namespace bezzel::scheduling {

namespace {

class WorkloadReader {
public:
    explicit WorkloadReader(const Model& model)
        : model_(model), task_of_(model.variable_count(), no_task), is_decision_(task_of_.size()) {}

    std::optional<Reading> read() {
        for (const Constraint& constraint : model_.constraints()) {
            const auto* resource = constraint->get_if<Resource>();
            if (resource != nullptr && !add_resource(*resource)) return std::nullopt;
        }
        if (tasks().empty()) return std::nullopt;
        for (int task = 0; task < std::ssize(tasks()); ++task) merge_common_mode(task);
        std::optional<Dataflow> flow = dataflow_of(model_, is_decision_);
        if (!flow) return std::nullopt;
        flow_ = *std::move(flow);
        for (const Dataflow::Cell& cell : flow_.cells) {
            if (cell.kind == Dataflow::Kind::demand) add_demand(cell);
            // Where a function has no value, a comparison need not mean what it says.
            if (cell.kind == Dataflow::Kind::call || cell.kind == Dataflow::Kind::element)
                made_.is_certain = false;
        }
        if (model_.objective() && !add_cost_terms()) return std::nullopt;
        if (!has_modest_times()) return std::nullopt;
        drop_horizon();
        return std::move(made_);
    }

private:
    using Form = Dataflow::Form;
    static constexpr int no_task = -1;
    /// The start of `to` is at least `lag` after the end of `from`. Either may be time 0.
    struct Gap {
        int from = no_task, to = no_task;
        Value lag = 0;
    };

    std::vector<Work>& tasks() { return made_.workload.tasks; }

    /// A constant makes a task of its own each time.
    int task_for(Var start) {
        if (!start.is_constant() && task_of_[start.index()] != no_task)
            return task_of_[start.index()];
        const Interval range = model_.bounds(start);
        tasks().push_back({.modes = {{}}, .earliest = range.min, .latest = range.max});
        made_.starts.push_back(start);
        made_.taken.push_back({always});
        is_decision_[start.index()] = true;
        return task_of_[start.index()] = static_cast<int>(tasks().size()) - 1;
    }

    /// The tasks that share a start are one task, with a mode for each condition.
    bool add_resource(const Resource& resource) {
        const auto number = static_cast<int>(made_.workload.capacities.size());
        made_.workload.capacities.push_back(model_.bounds(resource.capacity()).max);
        for (std::size_t i = 0; i < resource.tasks().size(); ++i) {
            const Task& given = resource.tasks()[i];
            const Interval duration = model_.bounds(given.duration);
            const Interval present = model_.bounds(given.present);
            Interval amount = model_.bounds(resource.demands()[i]);
            if (present.max == 0 || amount.max <= 0) continue;
            Atom taken = present.min == 1 ? always : Atom(given.present);
            if (present.min == 1 && amount.min == 0 && amount.max == 1) {
                taken = resource.demands()[i] >= 1;
                amount.min = 1;
            }
            const int task = task_for(given.start);
            if (!made_.starts[task].same_as(given.start) || given.start.is_negated()) return false;
            Mode& mode = mode_for(task, taken);
            const bool is_known = !mode.uses.empty() || mode.duration > 0;
            if (!taken.same_as(always) || (is_known && mode.duration != duration.min))
                made_.is_certain = false;
            mode.duration = std::max(mode.duration, duration.min);
            if (!mode.uses.empty() && mode.uses.back().resource == number) return false;
            if (amount.min > 0) mode.uses.push_back({number, amount.min});
        }
        return true;
    }

    Mode& mode_for(int task, Atom taken) {
        std::vector<Atom>& known = made_.taken[task];
        const auto place =
            std::ranges::find_if(known, [&](Atom atom) { return atom.same_as(taken); }) -
            known.begin();
        if (place == std::ssize(known)) {
            known.push_back(taken);
            tasks()[task].modes.emplace_back();
            is_decision_[taken.index()] = true;
        }
        return tasks()[task].modes[place];
    }

    /// What a task needs in any case becomes part of each of its modes.
    void merge_common_mode(int task) {
        std::vector<Mode>& modes = tasks()[task].modes;
        if (modes.size() == 1) return;
        for (Mode& mode : std::span(modes).subspan(1)) {
            mode.duration = std::max(mode.duration, modes[0].duration);
            mode.uses.insert(mode.uses.end(), modes[0].uses.begin(), modes[0].uses.end());
        }
        modes.erase(modes.begin());
        made_.taken[task].erase(made_.taken[task].begin());
    }

    /// Without sums among its terms, and with each cell once. Very long chains stay as they are.
    [[nodiscard]] Form flattened(const Form& form, Value factor = 1) const {
        constexpr std::size_t most_expansions = 200;
        Form flat{{}, factor * form.constant};
        std::map<int, Value> open;
        for (const auto& [coefficient, cell] : form.terms) open[cell] += factor * coefficient;
        for (std::size_t left = most_expansions * (1 + form.terms.size()); !open.empty();) {
            const auto [number, coefficient] = *open.rbegin();
            open.erase(number);
            const Dataflow::Cell& cell = flow_.cells[number];
            if (coefficient == 0) continue;
            if (cell.kind != Dataflow::Kind::sum || left == 0) {
                flat.terms.emplace_back(coefficient, number);
                continue;
            }
            --left;
            flat.constant += coefficient * cell.form.constant;
            for (const auto& [inner, term] : cell.form.terms) open[term] += coefficient * inner;
        }
        return flat;
    }

    /// Calls `visit` with forms of which `form` is the largest.
    void for_each_case(const Form& form, auto visit) {
        constexpr std::size_t most_cases = 64;  // for each task; a chain of maxima could be endless
        std::vector<Form> open{flattened(form)};
        for (std::size_t left = most_cases * tasks().size(); !open.empty();) {
            Form next = std::move(open.back());
            open.pop_back();
            const auto largest = std::ranges::find_if(next.terms, [&](const auto& term) {
                return term.first > 0 && flow_.cells[term.second].kind == Dataflow::Kind::largest;
            });
            if (largest == next.terms.end() || next.terms.size() > 4 || left == 0) {
                visit(next);
                continue;
            }
            --left;
            for (const auto& argument : flow_.cells[largest->second].form.terms) {
                largest->second = argument.second;
                open.push_back(flattened(next));
            }
        }
    }

    /// The variable, by number, of the one time in `form` that has this sign. A variable that is in
    /// no resource may be a time too, if it has no rival. 0 if there is none, or no telling.
    [[nodiscard]] int time_in(const Form& form, Value sign) const {
        std::vector<int> starts, others;
        for (const auto& [coefficient, number] : form.terms) {
            const Dataflow::Cell& cell = flow_.cells[number];
            if (coefficient != sign || cell.kind != Dataflow::Kind::input) continue;
            if (task_of_[cell.subject] != no_task) {
                starts.push_back(cell.subject);
            } else if (!is_decision_[cell.subject] && form.terms.size() <= 2) {
                others.push_back(cell.subject);
            }
        }
        const std::vector<int>& found = starts.empty() ? others : starts;
        return found.size() == 1 ? found[0] : 0;
    }

    /// Reads `form <= 0`. Whatever else stands in it is taken for the duration of `from`, and is
    /// valued as it would be if that task were done in its shortest mode.
    std::optional<Gap> gap_in(const Form& form) {
        const int from = time_in(form, 1);
        const int to = time_in(form, -1);
        Gap gap{.lag = form.constant};
        Atom shortest = always;
        if (from != 0) {
            gap.from = task_for(model_.var(from));
            const std::vector<Mode>& modes = tasks()[gap.from].modes;
            const auto mode = std::ranges::min_element(modes, {}, &Mode::duration);
            shortest = made_.taken[gap.from][mode - modes.begin()];
            gap.lag -= made_.starts[gap.from].offset + mode->duration;
        }
        if (to != 0) {
            gap.to = task_for(model_.var(to));
            gap.lag += made_.starts[gap.to].offset;
        }
        for (const auto& [coefficient, number] : form.terms) {
            const Dataflow::Cell& cell = flow_.cells[number];
            const int variable = cell.kind == Dataflow::Kind::input ? cell.subject : -1;
            if (variable == from || variable == to) continue;
            const bool is_choice = variable > 0 && is_decision_[variable];
            if (from == 0 || (is_choice ? task_of_[variable] != no_task : coefficient != 1))
                return std::nullopt;
            const bool is_high = is_choice && is_high_under(shortest, gap.from, variable);
            gap.lag += coefficient * (is_high ? cell.range.max : cell.range.min);
        }
        return gap;
    }

    /// Of a Boolean that may say which mode `task` takes.
    [[nodiscard]] bool is_high_under(Atom chosen, int task, int variable) const {
        if (chosen.index() == variable) return chosen.side % 2 == 0;
        return std::ranges::any_of(made_.taken[task], [&](Atom other) {
            return other.index() == variable && other.side % 2 == 1;
        });
    }

    void add_demand(const Dataflow::Cell& demand) {
        if (demand.relation == Relation::not_equal || add_changeovers(demand)) return;
        const auto add_case = [&](const Form& form) {
            if (const std::optional<Gap> gap = gap_in(form)) add_gap(*gap);
        };
        for_each_case(demand.form, add_case);
        if (demand.relation == Relation::equal) for_each_case(flattened(demand.form, -1), add_case);
    }

    void add_gap(Gap gap) {
        if (gap.from == gap.to) return;
        if (gap.from == no_task) {
            tasks()[gap.to].earliest = std::max(tasks()[gap.to].earliest, gap.lag);
        } else if (Work& task = tasks()[gap.from]; gap.to == no_task) {
            task.latest = std::min(task.latest, -gap.lag - task.shortest());
        } else {
            add_link(tasks()[gap.to].after, {gap.from, gap.lag});
        }
    }

    /// Models often say the same twice in a row.
    static void add_link(std::vector<Link>& links, Link link) {
        if (links.empty() || links.back().task != link.task) return links.push_back(link);
        links.back().lag = std::max(links.back().lag, link.lag);
    }

    /// For "a ends some time before b starts, or the other way round", on one machine.
    bool add_changeovers(const Dataflow::Cell& demand) {
        if (demand.form.terms.size() != 2) return false;
        std::vector<Gap> gaps;
        for (const auto& [coefficient, number] : demand.form.terms) {
            const Dataflow::Cell& test = flow_.cells[number];
            if (coefficient != -1 || test.kind != Dataflow::Kind::test ||
                test.relation != Relation::at_most)
                return false;
            const std::optional<Gap> gap = gap_in(flattened(test.form));
            if (!gap || gap->from == no_task) return false;
            gaps.push_back(*gap);
        }
        if (gaps[0].from != gaps[1].to || gaps[0].to != gaps[1].from) return false;
        const std::vector<Use>& one = tasks()[gaps[0].from].modes[0].uses;
        const std::vector<Use>& other = tasks()[gaps[0].to].modes[0].uses;
        if (one.empty() || other.empty() || one[0].resource != other[0].resource) return false;
        for (const auto [from, to, lag] : gaps) {
            std::size_t& slot = tasks()[to].slot;
            if (slot == 0) slot = ++slots_[one[0].resource];
            std::vector<Value>& pauses = tasks()[from].changeovers;
            pauses.resize(std::max(pauses.size(), slot + 1));
            pauses[slot] = std::max(pauses[slot], lag);
        }
        return true;
    }

    bool add_cost_terms() {
        Form cost = flattened({{{1, flow_.cost}}});
        made_.workload.fixed_cost = cost.constant;
        bool understood = !cost.terms.empty();
        for (const auto& [weight, cell] : cost.terms) {
            CostTerm cost_term{.weight = weight};
            for_each_case({{{1, cell}}}, [&](const Form& form) {
                const std::optional<Gap> gap = gap_in(form);
                understood = understood && gap && gap->to == no_task && cost_term.weight > 0;
                if (understood && gap->from == no_task)
                    cost_term.floor = std::max(cost_term.floor, gap->lag);
                if (understood && gap->from != no_task)
                    add_link(cost_term.ends, {gap->from, gap->lag});
            });
            made_.workload.cost_terms.push_back(std::move(cost_term));
        }
        return understood;
    }

    /// The heuristics add and scale times without a thought for overflow.
    bool has_modest_times() {
        Wide total = 0;
        Value farthest = 0;
        for (const Work& task : tasks()) {
            farthest = std::max(farthest, std::abs(task.earliest));
            for (const Mode& mode : task.modes) total += mode.duration;
            for (const Link link : task.after) total += std::abs(link.lag);
            for (const Value pause : task.changeovers) total += pause;
        }
        for (const CostTerm& cost_term : made_.workload.cost_terms) {
            for (const Link end : cost_term.ends) farthest = std::max(farthest, std::abs(end.lag));
        }
        return total + farthest < max_value / 256;
    }

    /// A latest start is no deadline if it merely ends the variable's range: that is, if no
    /// sensible schedule gets there, or if a schedule that does has a makespan that is ruled out
    /// anyway.
    void drop_horizon() {
        Wide all_done = 0;
        Value last_start = -max_value;
        Value longest = 0;
        Value last_release = 0;
        for (const Work& task : tasks()) {
            if (task.after.empty()) last_release = std::max(last_release, task.earliest);
            const Value duration = std::ranges::max(task.modes, {}, &Mode::duration).duration;
            all_done += duration;
            longest = std::max(longest, duration);
            last_start = std::max(last_start, task.latest);
        }
        all_done += last_release;
        const Wide horizon =
            made_.workload.aims_at_makespan() ? std::min<Wide>(last_start, all_done) : all_done;
        const PrecedenceGraph graph(made_.workload);
        for (std::size_t i = 0; i < tasks().size(); ++i) {
            Work& task = tasks()[i];
            if (!task.is_pinned() && Wide{task.latest} + longest + graph.tails[i] >= horizon)
                task.latest = max_value;
        }
    }

    const Model& model_;
    Reading made_;
    Dataflow flow_;
    std::vector<int> task_of_;  // by variable, like the next
    std::vector<bool> is_decision_;
    std::map<int, std::size_t> slots_;  // by machine: how many of its tasks have one
};

}  // namespace

std::optional<Reading> read_workload(const Model& model) { return WorkloadReader(model).read(); }

}  // namespace bezzel::scheduling
