#include <map>
#include <set>

#include <boost/pending/disjoint_sets.hpp>

#include <bezzel/minizinc/builder.hpp>
#include <bezzel/minizinc/inlining.hpp>

namespace bezzel::flatzinc {

namespace {

/// Holds if some values of the later variables of a small model go with those of its first ones.
class Completion {
public:
    explicit Completion(Model model, int given) : model_(std::move(model)), given_(given) {
        due_.resize(model_.variable_count());
        for (const Constraint& constraint : model_.constraints()) {
            int last = given;
            for (const Var x : constraint->scope()) last = std::max(last, x.index());
            due_[last].push_back(constraint);
        }
        for (int i = given + 1; i < model_.variable_count(); ++i) {
            domains_.push_back(model_.variable(i).domain.values());
        }
    }

    bool operator()(Tuple given) const {
        std::vector<Value> values(model_.variable_count());
        std::ranges::copy(given, values.begin() + 1);
        return extends(values, given_);
    }

private:
    bool extends(std::vector<Value>& values, int last) const {
        std::vector<Value> tuple;
        for (const Constraint& constraint : due_[last]) {
            tuple.clear();
            for (const Var x : constraint->scope()) tuple.push_back(x.from_raw(values[x.index()]));
            if (!constraint->check(tuple)) return false;
        }
        if (last + 1 == model_.variable_count()) return true;
        return std::ranges::any_of(domains_[last - given_], [&](Value value) {
            values[last + 1] = value;
            return extends(values, last + 1);
        });
    }

    Model model_;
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
    std::vector<int> roots{global.condition.atom.index()};
    for (const Vars& list : global.lists) {
        for (const Var x : list) roots.push_back(x.index());
    }
    return roots;
}

/// Statements that are joined by introduced variables.
struct Group {
    std::set<int> users, introduced;
    std::vector<Gate> gates;
    std::vector<Row> rows;
    std::vector<Global> globals;
};

class Inliner {
public:
    Inliner(const Program& program, Draft& draft)
        : draft_(draft),
          builder_(program, draft.variables),
          is_users_(draft.variables.count()),
          sets_(is_users_.size()) {
        is_users_[0] = true;
        for (const Var x : draft.visible) is_users_[x.index()] = true;
        for (int i = 0; i < std::ssize(program.variables); ++i) {
            if (program.variables[i].name.empty()) continue;
            is_users_[draft.variables.resolve(Var::numbered(i)).index()] = true;
        }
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
        move_into_groups(draft_.gates, &Group::gates);
        move_into_groups(draft_.rows, &Group::rows);
        move_into_groups(draft_.globals, &Group::globals);
        for (auto& [first, group] : groups_) draft_.globals.push_back(as_one_rule(group));
    }

private:
    void for_each_statement(const auto& visit) const {
        for (const Gate& gate : draft_.gates) visit(roots_of(gate));
        for (const Row& row : draft_.rows) visit(roots_of(row));
        for (const Global& global : draft_.globals) visit(roots_of(global));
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
            combinations *=
                static_cast<double>(draft_.variables.domain(Var::numbered(root)).size());
        }
        return group.users.size() <= most_users && combinations <= most_combinations;
    }

    template <class Statement>
    void move_into_groups(std::vector<Statement>& statements, std::vector<Statement> Group::*list) {
        drop_done(statements, [&](Statement& statement) {
            const auto group = groups_.find(sets_.find_set(first_introduced(roots_of(statement))));
            if (group != groups_.end()) (group->second.*list).push_back(std::move(statement));
            return group != groups_.end();
        });
    }

    Global as_one_rule(Group& group) {
        Model model;
        Vars scope;
        for (const int root : group.users) scope.push_back(Var::numbered(root));
        for (const Var x : scope) builder_.add_variable(model, x);
        for (const int root : group.introduced) builder_.add_variable(model, Var::numbered(root));
        for (Gate& gate : group.gates) builder_.add(model, std::move(gate));
        for (Row& row : group.rows) builder_.add(model, std::move(row));
        for (Global& global : group.globals) builder_.add(model, std::move(global));
        const Completion test(std::move(model), static_cast<int>(scope.size()));
        return {{scope}, [test](const Lists& v) { return rule(v[0], test); }};
    }

    Draft& draft_;
    Builder builder_;
    std::vector<bool> is_users_;  // by root
    boost::disjoint_sets_with_storage<> sets_;
    std::map<std::size_t, Group> groups_;
};

}  // namespace

void inline_introduced_variables(const Program& program, Draft& draft) {
    Inliner(program, draft).run();
}

}  // namespace bezzel::flatzinc
