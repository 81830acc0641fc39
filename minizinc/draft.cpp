#include <unordered_map>

#include <fmt/core.h>

#include <bezzel/minizinc/call.hpp>

namespace bezzel::flatzinc {

namespace {

class Predicates {
public:
    Predicates() {
        for (const auto table : {builtin_predicates(), library_predicates()}) {
            for (const Predicate& predicate : table) by_name_.emplace(predicate.name, &predicate);
        }
    }

    /// Any predicate also comes with the ending _reif or _imp, and a Boolean as its last argument.
    void add(Draft& draft, const ConstraintItem& item) const {
        std::string_view name = item.name;
        const bool exact = name.ends_with("_reif");
        const bool conditional = exact || name.ends_with("_imp");
        if (conditional) name = name.substr(0, name.rfind('_'));
        const Predicate& predicate = find(name, item.arguments.size(), conditional ? 1 : 0);
        Condition condition;
        if (conditional) condition = {Call(draft, item, {}).atom(predicate.arity), exact};
        const std::size_t globals = draft.globals.size();
        predicate.add(Call(draft, item, condition));
        if (draft.globals.size() > globals) draft.globals.back().shape = predicate.shape;
    }

private:
    [[nodiscard]] const Predicate& find(std::string_view name, std::size_t given,
                                        std::size_t extra) const {
        const auto [first, last] = by_name_.equal_range(name);
        for (auto entry = first; entry != last; ++entry) {
            if (entry->second->arity + extra == given) return *entry->second;
        }
        if (first != last) {
            throw Error(fmt::format("expected {} arguments, but found {}",
                                    first->second->arity + extra, given));
        }
        if (name.find("float") != std::string_view::npos) {
            throw Error("floats are not supported: Bezzel solves over integers");
        }
        throw Error("unknown constraint; was the model compiled with `minizinc --solver bezzel`?");
    }

    std::unordered_multimap<std::string_view, const Predicate*> by_name_;
};

}  // namespace

void Row::negate() {
    if (relation != Relation::at_most) {
        relation = relation == Relation::equal ? Relation::not_equal : Relation::equal;
        return;
    }
    for (Term& term : terms) term.coefficient = -term.coefficient;
    bound = -bound - 1;
}

Tasks tasks_of(const Lists& v) {
    Tasks tasks;
    for (std::size_t i = 0; i < v[0].size(); ++i)
        tasks.push_back({v[0][i], v[1][i], BoolVar(v[2][i])});
    return tasks;
}

void Draft::resolve_all() {
    variables.resolve(visible);
    for (Row& row : rows) {
        row.condition.atom = variables.resolve(row.condition.atom);
        for (Term& term : row.terms) term.var = variables.resolve(term.var);
    }
    for (Gate& gate : gates) {
        gate.condition.atom = variables.resolve(gate.condition.atom);
        for (Atom& atom : gate.atoms) atom = variables.resolve(atom);
    }
    for (Global& global : globals) {
        global.condition.atom = variables.resolve(global.condition.atom);
        for (Vars& list : global.lists) variables.resolve(list);
    }
}

void blame(const Program& program, const ConstraintItem* item, const Error& error) {
    if (item == nullptr) io::Location{program.file}.fail(error.what());
    program.location(item->name.data())
        .fail(fmt::format("{}: {}", io::in_quotes(item->name), error.what()));
}

Draft make_draft(const Program& program) {
    Draft draft;
    for (const Declaration& variable : program.variables) draft.variables.add(variable.domain);
    for (const auto& [x, domain] : program.restrictions) draft.variables.restrict(x, domain);
    const Predicates predicates;
    for (const ConstraintItem& item : program.constraints) {
        try {
            predicates.add(draft, item);
        } catch (const Error& error) {
            blame(program, &item, error);
        }
    }
    return draft;
}

}  // namespace bezzel::flatzinc
