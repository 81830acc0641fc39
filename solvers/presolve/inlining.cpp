#include <map>
#include <set>

#include <boost/pending/disjoint_sets.hpp>

#include <bezzel/solvers/presolve/passes.hpp>

namespace bezzel::presolve {

namespace {

/// Looks for values of some hidden variables that go with those of the given ones.
class Completion {
public:
    /// The constraints speak of the given variables as 1, 2, ..., and then of the hidden ones.
    Completion(const std::vector<Constraint>& constraints, int given,
               std::vector<std::vector<Value>> domains)
        : given_(given), due_(1 + given + domains.size()), domains_(std::move(domains)) {
        for (const Constraint& constraint : constraints) {
            int last = given;
            for (const Var x : constraint->scope()) last = std::max(last, x.index());
            due_[last].push_back(constraint);
        }
    }

    /// The values of all variables, by number.
    [[nodiscard]] std::optional<std::vector<Value>> find(Tuple given) const {
        std::vector<Value> values(due_.size());
        std::ranges::copy(given, values.begin() + 1);
        return extends(values, given_) ? std::optional(std::move(values)) : std::nullopt;
    }

private:
    bool extends(std::vector<Value>& values, int last) const {
        std::vector<Value> tuple;
        for (const Constraint& constraint : due_[last]) {
            tuple.clear();
            for (const Var x : constraint->scope()) tuple.push_back(x.from_raw(values[x.index()]));
            if (!constraint->check(tuple)) return false;
        }
        if (last + 1 == std::ssize(due_)) return true;
        return std::ranges::any_of(domains_[last - given_], [&](Value value) {
            values[last + 1] = value;
            return extends(values, last + 1);
        });
    }

    int given_;
    std::vector<std::vector<Constraint>> due_;  // by the last of their variables
    std::vector<std::vector<Value>> domains_;
};

std::vector<int> roots_of(const Gate& gate) {
    std::vector<int> roots{gate.condition.atom.index()};
    for (const Atom atom : gate.atoms) roots.push_back(atom.index());
    return roots;
}

std::vector<int> roots_of(const Row& row) {
    std::vector<int> roots{row.condition.atom.index()};
    for (const Term& term : row.terms) roots.push_back(term.var.index());
    return roots;
}

std::vector<int> roots_of(const Global& global) {
    std::vector<int> roots;
    for (const Var x : global.constraint->scope()) roots.push_back(x.index());
    return roots;
}

/// Statements that are joined by introduced variables.
struct Group {
    std::set<int> users, introduced;
    std::vector<Constraint> constraints;
};

class Inliner {
public:
    explicit Inliner(WorkingModel& work)
        : work_(work), is_users_(work.variables.count()), sets_(is_users_.size()) {
        for (int i = 0; i < std::ssize(is_users_); ++i)
            is_users_[i] = i == 0 || work.variables.is_pinned(Var::numbered(i));
        for (const Var x : work.visible) is_users_[x.index()] = true;
    }

    void run() {
        for_each_statement([&](const std::vector<int>& roots) {
            const int first = first_introduced(roots);
            for (const int root : roots) {
                if (!is_users_[root]) sets_.union_set(first, root);
            }
        });
        for_each_statement([&](const std::vector<int>& roots) {
            if (first_introduced(roots) == 0) return;
            Group& group = groups_[sets_.find_set(first_introduced(roots))];
            for (const int root : roots)
                (is_users_[root] ? group.users : group.introduced).insert(root);
            group.users.erase(0);
        });
        std::erase_if(groups_, [&](const auto& entry) { return !is_small(entry.second); });
        move_into_groups(work_.gates, [](Gate& gate) { return std::move(gate).constraint(); });
        move_into_groups(work_.rows, &Row::constraint);
        move_into_groups(work_.globals, &Global::constraint);
        for (auto& [first, group] : groups_) work_.globals.push_back(as_one_rule(group));
    }

private:
    void for_each_statement(const auto& visit) const {
        for (const Gate& gate : work_.gates) visit(roots_of(gate));
        for (const Row& row : work_.rows) visit(roots_of(row));
        for (const Global& global : work_.globals) visit(roots_of(global));
    }

    /// 0 if there is none.
    [[nodiscard]] int first_introduced(const std::vector<int>& roots) const {
        const auto found = std::ranges::find_if(roots, [&](int root) { return !is_users_[root]; });
        return found == roots.end() ? 0 : *found;
    }

    [[nodiscard]] bool is_small(const Group& group) const {
        constexpr std::size_t most_users = 6;
        constexpr double most_combinations = 100'000;
        double combinations = 1;
        for (const int root : group.introduced) {
            combinations *= static_cast<double>(work_.variables.domain(Var::numbered(root)).size());
        }
        return group.users.size() <= most_users && combinations <= most_combinations;
    }

    void move_into_groups(auto& statements, auto as_constraint) {
        drop_done(statements, [&](auto& statement) {
            const auto group = groups_.find(sets_.find_set(first_introduced(roots_of(statement))));
            if (group == groups_.end()) return false;
            group->second.constraints.push_back(std::invoke(as_constraint, statement));
            return true;
        });
    }

    Global as_one_rule(Group& group) {
        std::vector<int> roots{0};
        roots.insert(roots.end(), group.users.begin(), group.users.end());
        roots.insert(roots.end(), group.introduced.begin(), group.introduced.end());
        std::map<int, int> place_of;
        for (const int root : roots) place_of.emplace(root, place_of.size());
        Substitution renumber(
            [&](Var x) { return substituted(x, Var::numbered(place_of.at(x.index()))); });
        for (Constraint& constraint : group.constraints) constraint = renumber(constraint);
        std::vector<std::vector<Value>> domains;
        for (const int root : group.introduced)
            domains.push_back(work_.variables.domain(Var::numbered(root)).values());

        const int given = static_cast<int>(group.users.size());
        const auto completion =
            std::make_shared<const Completion>(group.constraints, given, std::move(domains));
        work_.on_postsolve([completion, roots, given](std::span<Value> values) {
            std::vector<Value> known;
            for (const int root : std::span(roots).subspan(1, given)) known.push_back(values[root]);
            const std::optional<std::vector<Value>> all = completion->find(known);
            for (std::size_t i = 0; all && i < roots.size(); ++i) values[roots[i]] = (*all)[i];
        });
        return {rule(make_vars(given, [&](int i) { return Var::numbered(roots[i + 1]); }),
                     [completion](Tuple values) { return completion->find(values).has_value(); })};
    }

    WorkingModel& work_;
    std::vector<bool> is_users_;  // by root
    boost::disjoint_sets_with_storage<> sets_;
    std::map<std::size_t, Group> groups_;
};

}  // namespace

void inline_unnamed_variables(WorkingModel& work) { Inliner(work).run(); }

}  // namespace bezzel::presolve
