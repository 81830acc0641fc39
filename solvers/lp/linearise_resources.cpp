// The rows for `no_overlap` and `cumulative`: all the work fits into the time there is.
//
// For a makespan, that time is a variable, which no resource names. The link is found in the rows
// so far, whatever constraints they came from: a chain of rows `x + ... <= y` from a task's end to
// the makespan gives the task a *tail*, the least time between the two.

#include <deque>

#include <bezzel/csp/constraints/task.hpp>
#include <bezzel/solvers/lp/linearise.hpp>

namespace bezzel::lp {

namespace {

/// At most the task's duration times its demand, and 0 if it is absent.
Form least_work(Builder& lp, const Task& task, Var demand) {
    const Store& store = lp.store();
    const Value shortest = store.min(task.duration);
    const Value lightest = store.min(demand);
    if (shortest < 0 || lightest < 0) return 0;
    if (!store.is_true(task.present)) return Wide{shortest} * lightest * lp.of(Atom(task.present));
    return lightest * lp.of(task.duration) + shortest * (lp.of(demand) - lightest);
}

/// The column of a form that is one column plus a constant.
std::optional<int> column_of(const Form& form) {
    if (form.entries().size() != 1 || form.entries()[0].coefficient != 1) return std::nullopt;
    return form.entries()[0].column;
}

class Tails {
public:
    /// `finish` is one column plus a constant.
    Tails(const Program& program, const Form& finish)
        : program_(program), rows_of_(program.columns.size()), tails_(program.columns.size()) {
        std::size_t steps_left = 0;
        for (const Row& row : program.rows) {
            constexpr std::size_t longest_link = 32;
            if (row.entries.size() > longest_link) continue;
            add_row(row, 1);
            if (row.equality) add_row(row, -1);
            constexpr std::size_t most_passes = 8;  // every tail on the way is true already
            steps_left += most_passes * row.entries.size();
        }
        std::deque<int> queue{*column_of(finish)};
        tails_[queue[0]] = finish.constant();
        for (; !queue.empty() && steps_left > 0; queue.pop_front()) {
            for (const std::size_t row : rows_of_[queue[0]]) {
                follow(rows_[row], queue[0], queue);
                steps_left -= std::min(steps_left, rows_[row].entries.size());
            }
        }
    }

    /// The least time from `end`, whose first entry is a start, to the finish, if `present` is 1.
    [[nodiscard]] std::optional<Wide> after(const Form& end, const Form& present) const {
        std::optional<Wide> best;
        const auto consider = [&](const Form& excess, int later) {
            const std::optional<Row> gap = (excess - end + Form::of_column(later)).as_row();
            if (!tails_[later] || !gap || program_.magnitude(*gap) > safe_magnitude) return;
            best = std::max(best, std::optional(least(*gap, present) + *tails_[later]));
        };
        const int start = end.entries()[0].column;
        if (start >= std::ssize(tails_)) return best;
        consider(0, start);
        for (const std::size_t number : rows_of_[start]) {
            const Row& row = rows_[number];
            for (const auto [column, coefficient] : row.entries) {
                if (coefficient == -1) consider(Form(-row.bound).add(1, row.entries), column);
            }
        }
        return best;
    }

private:
    void add_row(Row row, Value sign) {
        row.bound *= sign;
        for (auto& [column, coefficient] : row.entries) {
            coefficient *= sign;
            if (std::abs(coefficient) == 1) rows_of_[column].push_back(rows_.size());
        }
        rows_.push_back(std::move(row));
    }

    /// Passes the tail of the column `later` on to those that the row puts before it.
    void follow(const Row& row, int later, std::deque<int>& queue) {
        if (std::ranges::count(row.entries, Entry{later, -1}) == 0) return;
        const Wide beside = least(row, 1) + program_.columns[later].root.max + *tails_[later];
        for (const auto [column, coefficient] : row.entries) {
            if (coefficient != 1 || program_.columns[column].is_binary()) continue;
            const Wide tail = beside - program_.columns[column].root.min;
            if (tail <= tails_[column] || tail > max_value || tail < -max_value) continue;
            tails_[column] = tail;
            queue.push_back(column);
        }
    }

    /// The least by which the row's sum exceeds its bound, where `present` is 1.
    [[nodiscard]] Wide least(const Row& row, const Form& present) const {
        Wide total = program_.range(row).first - row.bound;
        if (present.entries().size() != 1) return total;
        const auto [chosen, sign] = present.entries()[0];
        if (!program_.columns[chosen].is_binary()) return total;
        for (const auto [column, coefficient] : row.entries) {
            if (column == chosen && (coefficient > 0) == (sign > 0)) total += std::abs(coefficient);
        }
        return total;
    }

    const Program& program_;
    std::vector<Row> rows_;                          // the short ones, as inequalities
    std::vector<std::vector<std::size_t>> rows_of_;  // by column: where it counts once
    std::vector<std::optional<Wide>> tails_;         // by column
};

void link_to_finish(Builder& lp, const Resource& rule, const Tails& tails, Var finish) {
    const Store& store = lp.store();
    Form work;
    Wide head = max_value, tail = max_value;
    for (std::size_t i = 0; i < rule.tasks().size(); ++i) {
        const Task& task = rule.tasks()[i];
        const Form start = lp.of(task.start);
        if (store.is_false(task.present) || !column_of(start)) continue;
        const auto own = tails.after(start + lp.of(task.duration), lp.of(Atom(task.present)));
        if (!own || *own < 0) continue;
        head = std::min<Wide>(head, store.min(task.start));
        tail = std::min(tail, *own);
        work += least_work(lp, task, rule.demands()[i]);
    }
    // The row must hold even if all the tasks are absent.
    const Wide idle = std::min<Wide>(head + tail, store.min(finish));
    if (!work.is_zero()) lp.at_most(work, store.max(rule.capacity()) * (lp.of(finish) - idle));
}

}  // namespace

void linearise_resource(Builder& lp, const Resource& rule, const Form& unless) {
    const Store& store = lp.store();
    Form work;
    Interval window{max_value, -max_value};
    for (std::size_t i = 0; i < rule.tasks().size(); ++i) {
        const Task& task = rule.tasks()[i];
        if (store.is_false(task.present)) continue;
        window = {std::min(window.min, store.min(task.start)),
                  std::max(window.max, store.max(task.start) + store.max(task.duration))};
        work += least_work(lp, task, rule.demands()[i]);
    }
    if (window.min < window.max)
        lp.at_most(work, (window.max - window.min) * lp.of(rule.capacity()), unless);
}

void link_resources_to_cost(Builder& lp, const Model& model) {
    std::vector<const Resource*> resources;
    for (const Constraint& constraint : model.constraints()) {
        if (const auto* resource = constraint->get_if<Resource>()) resources.push_back(resource);
    }
    if (resources.empty()) return;
    // The makespan may be the cost, or the largest part of it.
    const Objective& objective = *model.objective();
    Vars finishes{objective.cost};
    const auto reach = [&](const Term& term) {
        return Wide{term.coefficient} * (lp.store().max(term.var) - lp.store().min(term.var));
    };
    if (objective.terms.size() > 1)
        finishes.push_back(std::ranges::max(objective.terms, {}, reach).var);
    for (const Var finish : finishes) {
        const Form form = lp.of(finish);
        if (!column_of(form)) continue;
        const Tails tails(lp.program(), form);
        for (const Resource* resource : resources) link_to_finish(lp, *resource, tails, finish);
    }
}

}  // namespace bezzel::lp
